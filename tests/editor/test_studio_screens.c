#include "editor/graph_editor.h"
#include "editor/studio_definition.h"
#include "editor/studio_preview.h"
#include "support/support.h"

#include "foreign_leaks.c" // NOLINT(bugprone-suspicious-include)

static const Rect room = {0, 0, 900, 600}, side = {900, 0, 320, 600};

static void look_at_machine(Ui *ui, Form *form, const Content *content, const StudioFile *file) {
    GraphEditor editor = {0};
    Strings mistakes = {0};
    graph_editor_show(&editor, file->json, &mistakes, room);
    VEC_EACH (link, &editor.graph.links) {
        graph_editor_select(&editor, &editor.graph.nodes.items[link->from]);
        for (int pass = 0; pass < 2; pass++) {
            assert_false(graph_editor_picture(&editor, ui, room));
            form_begin(form, ui, content, side, 1);
            assert_false(graph_editor_form(&editor, form));
            form_end(form);
            assert_true(text_set(&editor.selection.target,
                                 slice_of(editor.graph.nodes.items[link->to].name), &(Error){""}));
        }
    }
    graph_editor_free(&editor);
}

static void look_at_definition(Ui *ui, Form *form, const Content *content, const StudioFile *file) {
    StudioHeritage heritage = {0};
    studio_heritage_read(&heritage, content, file);
    form_begin(form, ui, content, side, 1);
    for (ComponentId id = 0; id < content->schema.component_count; id++)
        form_unfold(form, content->schema.components[id]->name);
    assert_false(studio_definition_form(form, file, &heritage));
    form_end(form);
    studio_heritage_free(&heritage);
}

TEST(every_shipped_definition_is_shown_and_previewed_and_stays_as_it_was) {
    Strings packs = {0};
    StudioFiles files;
    studio_files_open(&files, &packs);
    const Content *content = files.content;
    Error error;
    Display *display =
        display_open(content, (WindowSetup){WINDOW_OFFSCREEN, 1280, 720, true}, &error);
    assert_ok(display, &error);
    Form *form = form_create();
    StudioPreview preview = {0};
    VEC_EACH (each, &content->files) {
        for (const DefinitionFolder *folder = definition_folders; folder->folder; folder++) {
            if (!pack_file_name(each, folder->folder).size)
                continue;
            StudioFile *file = studio_file(&files, folder, pack_file_name(each, folder->folder));
            assert_present(file);
            display_begin(display);
            (folder->kind == KIND_MACHINE ? look_at_machine
                                          : look_at_definition)(&display->ui, form, content, file);
            studio_preview_show(&preview, content, folder->kind, file->name);
            studio_preview_frame(&preview, display, room, 0.2);
            if (folder->kind == KIND_BLOCK && !json_member(file->json, "template"))
                assert_true(preview.view->scene.layers[LAYER_OPAQUE].count > 0);
        }
    }
    assert_true(files.files.count > 300 && studio_commit(&files, false, &error));
    assert_int_equal(files.done.count, 0);
    studio_preview_clear(&preview);
    form_destroy(form);
    display_close(display);
    studio_files_close(&files);
}

TEST(a_form_starts_from_what_the_loader_gives_the_parent) {
    Strings packs = {0};
    StudioFiles files;
    studio_files_open(&files, &packs);
    StudioFile *file =
        studio_file_create(&files, definition_folder(KIND_ARCHETYPE), "heir",
                           slice_of("{\"inherits\": \"creatures/wolf\"}"), &(Error){""});
    assert_present(file);
    const Content *content = files.content;
    NameId wolf = 0;
    assert_true(names_find(&content->names[KIND_ARCHETYPE], slice_of("creatures/wolf"), &wolf));
    StudioHeritage heritage = {0};
    studio_heritage_read(&heritage, content, file);
    assert_int_equal(heritage.components.count, content->archetypes[wolf].components.count);
    VEC_EACH (part, &content->archetypes[wolf].components)
        assert_true(!part->values ||
                    !fields_differing(content->schema.components[part->component], part->values,
                                      patch_find(&heritage.components, part->component)->values));
    studio_heritage_free(&heritage);
    studio_files_close(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_definition_is_shown_and_previewed_and_stays_as_it_was),
        cmocka_unit_test(a_form_starts_from_what_the_loader_gives_the_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
