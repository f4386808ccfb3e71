#include "editor/intake.h"

#include "base/os.h"
#include "editor/dialogs.h"

// In the data folder.
#define COLORS_FILE "editor/colors.json"

// A folder stands for the files in it.
static void list_files(const Strings *files, Strings *all) {
    VEC_EACH (file, files) {
        Strings names = {0};
        Error error;
        if (os_path_kind(*file) != PATH_FOLDER || !os_list_folder(*file, &names, &error))
            VEC_PUSH(all, string_copy(*file));
        VEC_EACH (name, &names)
            VEC_PUSH(all, string_format("%s/%s", *file, *name));
        strings_free(&names);
    }
}

// For PNG layers, adds a table of what the user says that their colours are.
static bool ask_colors(Editor *editor, Strings *files, Error *error) {
    Strings all = {0};
    list_files(files, &all);
    bool has_layers = false;
    VEC_EACH (file, &all)
        has_layers |= text_ends_with(*file, ".png");
    char *table = has_layers ? dialog_colors(editor, &all) : NULL,
         *path = table ? os_data_path(COLORS_FILE, error) : NULL;
    bool ok = !has_layers || (!table && error_set(error, "%s", "")) ||
              (path && os_write_file(path, slice_of(table), FILE_SHARED, error));
    if (path)
        VEC_PUSH(files, path);
    free(table);
    strings_free(&all);
    return ok;
}

// It suggests the pack that is loaded with a map that is named after `file`. The caller frees it.
static char *ask_pack(Editor *editor, const char *file, Error *error) {
    char *usual = import_pack_beside(file),
         *pack = dialog_name(editor, "Which pack do its pictures go in?",
                             "A folder, which is made if need be. Sprites and models of the same "
                             "names in it are replaced.",
                             usual);
    error_write(error, "%s", "");
    free(usual);
    return pack;
}

static bool has_pack(const Editor *editor, const char *pack) {
    VEC_EACH (known, &editor->packs)
        if (os_same_file(*known, pack))
            return true;
    return false;
}

static bool load_pack(Editor *editor, const char *pack, Error *error) {
    bool is_new = !has_pack(editor, pack);
    if (is_new)
        VEC_PUSH(&editor->packs, string_copy(pack));
    if (!editor_reload(editor, error)) {
        if (is_new)
            free(editor->packs.items[--editor->packs.count]);
        return false;
    }

    return true;
}

bool intake_own_pack(Editor *editor, const char *map, Error *error) {
    char *pack = import_pack_beside(map);
    bool ok = os_path_kind(pack) != PATH_FOLDER || has_pack(editor, pack) ||
              load_pack(editor, pack, error);
    free(pack);
    return ok;
}

static bool bring_pictures(Editor *editor, ImportRequest request, Error *error) {
    const char *first = request.files->items[0];
    Draft draft = {0};
    bool ok = !import_brings_pack(&request) ||
              import_draft_pack(editor->content, &request, &draft, error);
    if (ok && draft.files.count) {
        char *pack = ask_pack(editor, first, error);
        ok = pack && draft_write(&draft, pack, error) && load_pack(editor, pack, error);
        free(pack);
    }
    draft_free(&draft);
    return ok;
}

Map *intake_map(Editor *editor, ImportRequest request, Error *error) {
    Strings files = {0};
    VEC_EACH (file, request.files)
        VEC_PUSH(&files, string_copy(*file));
    request.files = &files;
    Map *map =
        files.count && ask_colors(editor, &files, error) && bring_pictures(editor, request, error)
            ? import_map(editor->content, &request, NULL, error)
            : NULL;
    strings_free(&files);
    return map;
}

// A .vox may be either.
bool intake_is_art(Editor *editor, const Strings *files) {
    ImportKind kind = files->count ? import_kind(files->items[0]) : IMPORT_NEITHER;
    return kind == IMPORT_ART ||
           (kind == IMPORT_BOTH &&
            !dialog_ask(
                editor, "A model, or blocks?", ANSWERS("Model", "Blocks"),
                "As a model it can be placed in this map. As blocks it is a map of its own."));
}

bool intake_art(Editor *editor, const Strings *files, Error *error) {
    char *pack = ask_pack(editor, editor->papers.source ? editor->papers.source : "map", error);
    Json *report = json_object_new_object();
    bool ok = pack && import_art(files, pack, report, error) && load_pack(editor, pack, error);
    if (ok) {
        const Json *archetypes = json_get(report, "archetypes");
        NameId first = 0;
        if (archetypes &&
            names_find(&editor->content->names[KIND_ARCHETYPE],
                       slice_of(json_object_get_string(json_object_array_get_idx(archetypes, 0))),
                       &first))
            editor_choose(editor, BRUSH_THING, first, NULL);
        dialog_ask(editor, "Imported", ANSWERS("Close"),
                   "It is in the palette. A .pmap of the same name beside %s loads that pack by "
                   "itself, and any other needs it as --pack.",
                   pack);
    }
    json_object_put(report);
    free(pack);
    return ok;
}
