#include "editor/studio_rename.h"

#include "editor/graph.h"

enum { ANCESTOR_LIMIT = 64 };

// It has its states from the nearest of its ancestors that names any.
static void rename_in_lineage(StudioFiles *files, const char *archetype, const char *old,
                              const char *name) {
    for (int depth = 0; *archetype && depth < ANCESTOR_LIMIT; depth++) {
        const StudioFile *file =
            studio_file(files, definition_folder(KIND_ARCHETYPE), slice_of(archetype));
        Json *json = file ? file->json : NULL, *components = json_member(json, "components");
        graph_rename_in_components(components, old, name);
        archetype = json_member(json_member(components, "machine"), "states")
                        ? ""
                        : json_words(json_member(json, "inherits"));
    }
}

static bool may_name(const PackFile *file, const char *state) {
    if (!pack_file_name(file, "maps").size && !pack_file_name(file, "scripts").size)
        return false;
    char *quoted = string_format("\"%s\"", state),
         *text = string_format("%.*s", SLICE_PRINT(buffer_slice(&file->bytes)));
    bool found = strstr(text, quoted);
    free(text);
    free(quoted);
    return found;
}

const PackFile *studio_follow_rename(StudioFiles *files, const char *machine, const char *old,
                                     const char *name) {
    const Content *content = files->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const MachineRun *run = archetype_component(content, id, &machine_fields);
        if (run && run->states.count &&
            text_is(slice_of(machine), content_name(content, KIND_MACHINE, run->kind)))
            rename_in_lineage(files, content_name(content, KIND_ARCHETYPE, id), old, name);
    }
    VEC_EACH (file, &content->files)
        if (may_name(file, old))
            return file;
    return NULL;
}
