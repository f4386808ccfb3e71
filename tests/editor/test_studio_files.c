#include "base/os.h"
#include "base/random.h"
#include "editor/graph.h"
#include "editor/studio_rename.h"
#include "support/support.h"

#include <stdio.h>

typedef struct {
    Strings packs;
    StudioFiles files;
    Graph graph;
    Error error;
} Bench;

static Bench *bench_open(const char *pack) {
    Bench *bench = NEW(Bench);
    if (pack)
        VEC_PUSH(&bench->packs, string_copy(pack));
    studio_files_open(&bench->files, &bench->packs);
    return bench;
}

static void bench_close(Bench *bench) {
    graph_free(&bench->graph);
    studio_files_close(&bench->files);
    strings_free(&bench->packs);
    free(bench);
}

static StudioFile *file_of(Bench *bench, NameKind kind, const char *name) {
    StudioFile *file = studio_file(&bench->files, definition_folder(kind), slice_of(name));
    assert_present(file);
    graph_read(&bench->graph, file->json);
    return file;
}

static void assert_file(const char *name, const char *text) {
    Buffer bytes = {0};
    Error error;
    assert_ok(os_read_file(test_path(name), &bytes, &error), &error);
    assert_string_equal(bytes.items, text);
    VEC_FREE(&bytes);
}

static void edit_at_random(Bench *bench, Random *random) {
    const Graph *graph = &bench->graph;
    const GraphNode *node = &graph->nodes.items[random_next(random) % (graph->nodes.count - 1)],
                    *from = &graph->nodes.items[random_next(random) % graph->nodes.count];
    const GraphRegion *region =
        &graph->regions.items[random_next(random) % (graph->regions.count - 1)];
    GraphRules rules = {0};
    graph_rules(from->json, &rules);
    Text name;
    snprintf(name.bytes, sizeof name.bytes, "n%d", random_between(random, 0, 9));
    int32_t choice = random_between(random, 0, rules.count ? 8 : 6);
    if (choice == 0) {
        graph_add_state(graph, region, &name);
    } else if (choice == 1) {
        graph_add_region(graph, &name, &bench->error);
    } else if (choice == 2) {
        graph_rename_state(graph, node, name.bytes, &bench->files.content->schema, &bench->error);
    } else if (choice == 3) {
        graph_delete_state(graph, node, &bench->error);
    } else if (choice == 4) {
        graph_move_state(graph, node, region, &bench->error);
    } else if (choice <= 6) {
        if (!json_object_is_type(from->json, json_type_object))
            from = &graph->nodes.items[graph->nodes.count - 1];
        Json *rule = json_object_new_object();
        json_set(rule, "to", json_object_new_string(node->name));
        graph_add_rule(from->json, choice == 5 && from->name ? GRAPH_TIMED : "use", rule);
    } else {
        GraphRule rule = rules.items[random_next(random) % rules.count];
        if (rule.index && choice == 7)
            graph_raise_rule(rule);
        else
            graph_delete_rule(from->json, rule);
    }
    VEC_FREE(&rules);
}

TEST(random_edits_are_undone_and_redone_to_the_byte) {
    static const char *const machines[] = {"airlock", "locker"};
    Bench *bench = bench_open(NULL);
    Random random = 11;
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        StudioFile *file = file_of(bench, KIND_MACHINE, machines[i]);
        for (int edit = 0; edit < 12; edit++) {
            edit_at_random(bench, &random);
            Json *wanted = json_copy(file->json);
            assert_true(studio_commit(&bench->files, true, &bench->error));
            assert_true(json_object_equal(wanted, file->json));
            json_object_put(wanted);
            studio_files_sweep(&bench->files);
            graph_read(&bench->graph, file->json);
            graph_lay_out(&bench->graph, 1.5F);
        }
        Buffer last = {0};
        buffer_append(&last, file->text.items, file->text.count);
        assert_true(studio_file_changed(file));
        assert_ptr_equal(studio_undo(&bench->files), file);
        assert_ptr_equal(studio_redo(&bench->files), file);
        assert_int_equal(file->text.count, last.count);
        assert_memory_equal(file->text.items, last.items, last.count);
        VEC_FREE(&last);
    }
    while (studio_undo(&bench->files))
        studio_files_sweep(&bench->files);
    assert_int_equal(studio_unsaved(&bench->files), 0);
    assert_int_equal(bench->files.content->hash, test_content()->hash);
    bench_close(bench);
}

TEST(every_state_of_every_machine_can_be_renamed_and_has_a_place_of_its_own) {
    Bench *bench = bench_open(NULL);
    const Content *content = test_content();
    for (NameId id = 1; id < names_count(&content->names[KIND_MACHINE]); id++) {
        StudioFile *file = file_of(bench, KIND_MACHINE, content_name(content, KIND_MACHINE, id));
        Graph *graph = &bench->graph;
        graph_lay_out(graph, 1.7F);
        assert_int_equal(graph->nodes.count, content->machines[id].states.count + 1);
        VEC_EACH (node, &graph->nodes) {
            for (const GraphNode *other = graph->nodes.items; other < node; other++)
                assert_false(rects_meet(node->rect, other->rect));
            VEC_EACH (link, &graph->links)
                if (!link->crosses && rects_meet(node->rect, link->label_rect))
                    fail_msg("%s: %s lies on %s", file->name, link->label, node->name);
        }
        for (size_t i = 0; i + 1 < graph->nodes.count; i++) {
            char name[32];
            snprintf(name, sizeof name, "s%zu", i);
            studio_follow_rename(&bench->files, file->name, graph->nodes.items[i].name, name);
            assert_ok(graph_rename_state(graph, &graph->nodes.items[i], name, &content->schema,
                                         &bench->error),
                      &bench->error);
            graph_read(graph, file->json);
        }
    }
    assert_ok(studio_commit(&bench->files, false, &bench->error), &bench->error);
    assert_string_equal(bench->files.mistakes.count ? bench->files.mistakes.items[0] : "", "");
    assert_non_null(studio_undo(&bench->files));
    assert_int_equal(studio_unsaved(&bench->files), 0);
    bench_close(bench);
}

TEST(a_comment_goes_only_when_it_may) {
    Bench *bench = bench_open(NULL);
    StudioFile *file = file_of(bench, KIND_MACHINE, "airlock");
    assert_true(
        graph_delete_state(&bench->graph, graph_node(&bench->graph, "opening"), &bench->error));
    assert_false(studio_commit(&bench->files, false, &bench->error));
    assert_string_equal(bench->error.message, "// the other door of a pair");
    studio_abandon(&bench->files);
    assert_false(studio_file_changed(file));
    graph_read(&bench->graph, file->json);
    assert_non_null(graph_node(&bench->graph, "opening"));
    bench_close(bench);
}

TEST(changes_are_saved_in_a_pack_of_ones_own) {
    Bench *bench = bench_open(PERIGEE_SOURCE_DIR "/content/base");
    StudioFiles *files = &bench->files;
    Error *error = &bench->error;
    const DefinitionFolder *blocks = definition_folder(KIND_BLOCK);
    assert_null(studio_file_create(files, blocks, "../up", slice_of("{}"), error));
    assert_null(studio_file_create(files, blocks, "HULL", slice_of("{}"), error));
    StudioFile *file = studio_file_create(files, blocks, "walls/red", slice_of("{}\n"), error);
    assert_present(file);
    json_set(file->json, "inherits", json_object_new_string("hul"));
    assert_true(studio_commit(files, false, error));
    Strings mistakes = {0};
    studio_file_mistakes(files, file, &mistakes);
    assert_int_equal(mistakes.count, 1);
    assert_contains(mistakes.items[0], "did you mean \"hull\"");
    strings_free(&mistakes);
    json_set(file->json, "inherits", json_object_new_string("hull"));
    assert_true(studio_commit(files, false, error));

    assert_false(studio_save(files, error));
    assert_false(studio_add_pack(files, PERIGEE_SOURCE_DIR "/content/new/pack", error));
    assert_contains(error->message, "own packs");
    assert_false(studio_add_pack(files, test_path("base"), error));
    assert_ok(studio_add_pack(files, test_path("mine"), error) && studio_save(files, error), error);
    assert_file("mine/blocks/walls/red.json", "{\n  \"inherits\": \"hull\"\n}\n");
    Content *loaded = test_content_with(test_path("mine"), error);
    assert_ok(loaded, error);
    assert_true(names_find(&loaded->names[KIND_BLOCK], slice_of("walls/red"), &(NameId){0}));
    content_destroy(loaded);

    json_set(file->json, "solid", json_object_new_boolean(false));
    assert_true(studio_commit(files, false, error));
    assert_null(studio_conflict(files));
    test_file("mine/blocks/walls/red.json", "{ \"title\": \"By hand\" }");
    assert_ptr_equal(studio_conflict(files), file);
    studio_file_revert(files, file);
    assert_string_equal(json_words(json_member(file->json, "title")), "By hand");
    bench_close(bench);
}

TEST(a_machine_full_of_mistakes_can_be_drawn_and_edited) {
    test_file("odd/pack.json", "{\"name\": \"odd\"}");
    test_file("odd/blocks/half.json", "{\"title\": ");
    test_file("odd/machines/odd.json",
              "{'regions': {'a': 1, 'b': {'states': {'x': null, 'y': {'on': {'use': [3, null, "
              "{'to': 'y', 'if': 7}]}, 'after': 'soon'}}}}, 'on': []}");
    Bench *bench = bench_open(test_path("odd"));
    assert_null(file_of(bench, KIND_BLOCK, "half")->json);
    Random random = 3;
    for (int run = 0; run < 200; run++) {
        StudioFile *file = file_of(bench, KIND_MACHINE, "odd");
        for (int edit = 0; edit < 3 && bench->graph.nodes.count > 1; edit++) {
            graph_lay_out(&bench->graph, 1);
            edit_at_random(bench, &random);
            graph_read(&bench->graph, file->json);
        }
        studio_abandon(&bench->files);
    }
    assert_int_equal(studio_unsaved(&bench->files), 0);
    bench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_are_undone_and_redone_to_the_byte),
        cmocka_unit_test(every_state_of_every_machine_can_be_renamed_and_has_a_place_of_its_own),
        cmocka_unit_test(a_comment_goes_only_when_it_may),
        cmocka_unit_test(changes_are_saved_in_a_pack_of_ones_own),
        cmocka_unit_test(a_machine_full_of_mistakes_can_be_drawn_and_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
