// perigee check.
#include "audio/check.h"
#include "app/subcommands.h"
#include "base/os.h"
#include "console/scripts.h"
#include "content/machine_graph.h"
#include "content/shipped.h"
#include "import/import.h"
#include "rules/rules.h"
#include "server/host.h"
#include "store/map_checks.h"
#include "store/pmap.h"
#include "store/recipe.h"
#include "store/story_checks.h"

#include <stdio.h>

static void note(bool ok, const Error *error, Strings *mistakes) {
    if (!ok)
        VEC_PUSH(mistakes, string_copy(error->message));
}

static bool check_map(const Content *content, NameId id, Strings *mistakes, Error *error) {
    Map *map = pmap_read_named(content, id, error);
    bool ok = map;
    if (ok)
        story_check_map(map, id, mistakes);
    map_destroy(map);
    return ok;
}

static bool check_land(const Content *content, NameId world, Error *error) {
    Sim *sim = sim_create(game_rules, content, (WorldState){.kind = world});
    bool ok = !sim->kind->land || recipe_start(sim, error);
    sim_destroy(sim);
    return ok;
}

// What can be looked at only once the definitions have loaded.
static void check_loaded(const Content *content, Strings *mistakes) {
    Error error;
    for (NameId id = 1; id < names_count(&content->names[KIND_MAP]); id++)
        note(check_map(content, id, mistakes, &error), &error, mistakes);
    story_check_missions(content, mistakes);
    for (NameId id = 1; id < names_count(&content->names[KIND_WORLD]); id++)
        note(check_land(content, id, &error), &error, mistakes);
    note(import_check_tables(content, &error), &error, mistakes);
    note(audio_check(content, &error), &error, mistakes);
    Sim *sim = sim_create(game_rules, content, (WorldState){0});
    note(scripts_attach(sim, &error), &error, mistakes);
    sim_destroy(sim);
}

static bool print_graph(const Content *content, const char *name, Error *error) {
    NameId machine = 0;
    if (!content_require(content, KIND_MACHINE, slice_of(name), &machine, error))
        return false;
    Buffer graph = {0};
    machine_write_graph(content, machine, &graph);
    fputs(graph.items, stdout);
    VEC_FREE(&graph);
    return true;
}

static bool report(const Content *content, const Strings *mistakes, Error *error) {
    VEC_EACH (mistake, mistakes)
        for (const char *line = strtok(*mistake, "\n"); line; line = strtok(NULL, "\n"))
            log_line("%s", line);
    if (!mistakes->count)
        printf("No mistakes in %zu files.\n", content->files.count);
    return !mistakes->count || error_set(error, "%s", "");
}

// A pack is a folder or a zip file.
static bool is_map(const char *path) {
    return os_path_kind(path) != PATH_FOLDER && import_kind(path) >= IMPORT_MAP;
}

static void check_named_map(const Content *content, char *path, Strings *mistakes) {
    Error error;
    Flaws flaws = {0};
    Strings files = {.items = &path, .count = 1};
    Map *map = import_map(content, &(ImportRequest){.files = &files}, NULL, &error);
    note(map && map_check(map, &flaws, &error), &error, mistakes);
    VEC_EACH (flaw, &flaws)
        VEC_PUSH(mistakes, string_format("%s: %d %d %d: %s", path, flaw->cell.x, flaw->cell.y,
                                         flaw->cell.z, flaw->text));
    VEC_FREE(&flaws);
    map_destroy(map);
}

// Whatever goes wrong here is found again, and reported, with the packs or with the map.
static void find_own_pack(const Strings *packs, const Strings *files, Strings *found) {
    Error error;
    char *folder = NULL;
    Content *content = host_load_content(packs, &error);
    if (content && import_find_pack(content, &(ImportRequest){.files = files}, &folder, &error) &&
        folder)
        VEC_PUSH(found, folder);
    content_destroy(content);
}

bool run_check(const Options *options, Error *error) {
    Strings packs = {0}, beside = {0}, mistakes = {0};
    VEC_EACH (pack, &options->packs)
        VEC_PUSH(&packs, *pack);
    VEC_EACH (path, &options->operands)
        if (!is_map(*path))
            VEC_PUSH(&packs, *path);
    VEC_EACH (path, &options->operands)
        if (is_map(*path))
            find_own_pack(&packs, &(Strings){.items = path, .count = 1}, &beside);
    VEC_EACH (pack, &beside)
        VEC_PUSH(&packs, *pack);
    char *shipped = shipped_folder();
    Schema schema = rulebook_schema(game_rules);
    Content *content = content_read(&schema, shipped, &packs, &mistakes);
    bool loaded = !mistakes.count;
    for (NameId id = 1; !options->graph && id < names_count(&content->names[KIND_MACHINE]); id++)
        if (!content->machines[id].broken)
            machine_find_flaws(content, id, &mistakes);
    if (loaded && !options->graph)
        check_loaded(content, &mistakes);
    VEC_EACH (path, &options->operands)
        if (loaded && is_map(*path))
            check_named_map(content, *path, &mistakes);
    bool ok = loaded && options->graph ? print_graph(content, options->graph, error)
                                       : report(content, &mistakes, error);
    content_destroy(content);
    strings_free(&mistakes);
    strings_free(&beside);
    VEC_FREE(&packs);
    free(shipped);
    return ok;
}
