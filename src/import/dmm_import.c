#include "import/dmm_plan.h"

typedef struct {
    Slice path;
    uint64_t all, unmapped;
} Tally;

static int compare_tallies(const void *first, const void *second) {
    Slice a = ((const Tally *)first)->path, b = ((const Tally *)second)->path;
    int order = memcmp(a.bytes, b.bytes, MIN(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static void add_count(Json *counts, Slice path, uint64_t count) {
    char key[DMM_PATH_LIMIT + 1];
    memcpy(key, path.bytes, path.size);
    key[path.size] = '\0';
    if (count)
        json_add_count(counts, key, count);
}

static void report_counts(const Plan *plan, Json *report) {
    const Dmm *dmm = plan->dmm;
    Tally *tallies = NEW_ARRAY(Tally, dmm->paths.count);
    for (size_t i = 0; i < dmm->paths.count; i++)
        tallies[i].path = dmm->paths.items[i];
    VEC_EACH (entry, &dmm->entries) {
        for (uint32_t i = entry->first; i < entry->first + entry->count; i++) {
            Tally *tally = &tallies[dmm->atoms.items[i].path];
            tally->all += entry->uses;
            tally->unmapped += plan->rules[i] ? 0 : entry->uses;
        }
    }
    qsort(tallies, dmm->paths.count, sizeof *tallies, compare_tallies);
    Json *source = json_object_new_object(), *unmapped = json_object_new_object();
    for (size_t i = 0; i < dmm->paths.count; i++) {
        add_count(source, tallies[i].path, tallies[i].all);
        add_count(unmapped, tallies[i].path, tallies[i].unmapped);
    }
    json_object_object_add(report, "source", source);
    json_object_object_add(report, "unmapped", unmapped);
    free(tallies);
}

static int level_of(const ImportRequest *request) {
    return request->stack ? DMM_ALL_LEVELS : request->level ? request->level : 1;
}

static void report_layout(const Dmm *dmm, int level, Json *report) {
    Json *levels = json_object_new_array();
    VEC_EACH (each, &dmm->levels)
        json_object_array_add(levels, json_object_new_int(*each));
    int64_t unused = 0;
    for (size_t i = 1; i < dmm->entries.count; i++)
        unused += !dmm->entries.items[i].uses;
    Int3 size = int3(dmm->width, dmm->height, dmm->levels.items[dmm->levels.count - 1]);
    json_object_object_add(report, "size", json_int3(size));
    if (level == DMM_ALL_LEVELS)
        json_add_int(report, "decks", dmm->decks);
    else
        json_add_int(report, "level", level);
    json_object_object_add(report, "levels", levels);
    json_add_int(report, "unused_keys", unused);
}

static bool check_level(const Dmm *dmm, int level, Error *error) {
    VEC_EACH (each, &dmm->levels)
        if (*each == level || level == DMM_ALL_LEVELS)
            return true;
    Buffer list = {0};
    VEC_EACH (each, &dmm->levels)
        buffer_print(&list, "%s%d", list.count ? ", " : "", *each);
    error_write(error, "there is no level %d; the map has level%s %.*s", level,
                dmm->levels.count > 1 ? "s" : "", SLICE_PRINT(buffer_slice(&list)));
    VEC_FREE(&list);
    return false;
}

static void plan_free(Plan *plan) {
    free(plan->rules);
    free(plan->tiles);
    free(plan->uses);
    variants_free(&plan->variants);
    VEC_FREE(&plan->things);
    VEC_FREE(&plan->fittings);
    VEC_FREE(&plan->nodes);
    free(plan->first_nodes);
    free(plan->sites);
    table_free(&plan->shutter_ids);
    table_free(&plan->belt_ids);
    table_free(&plan->reversed_ids);
    table_free(&plan->switched_areas);
}

static Map *convert(const Content *content, const ImportTables *tables, const Dmm *dmm,
                    const ImportRequest *request, Json *report, Error *error) {
    size_t tile_count = (size_t)dmm->width * (size_t)dmm->height * (size_t)dmm->decks;
    Map *map =
        map_create(content, int3(dmm->width, dmm->decks * DECK_HEIGHT + 1, dmm->height), error);
    Plan plan = {.content = content,
                 .tables = tables,
                 .dmm = dmm,
                 .map = map,
                 .rules = NEW_ARRAY(const PathRule *, dmm->atoms.count),
                 .tiles = NEW_ARRAY(Tile, dmm->entries.count),
                 .uses = NEW_ARRAY(uint32_t, dmm->entries.count),
                 .sites = NEW_ARRAY(Site, tile_count)};
    bool ok = map && plan_read_tiles(&plan, error);
    if (ok) {
        if (request->icons)
            plan_wear_icons(&plan, request, report);
        plan_find_wiring(&plan);
        plan_find_openings(&plan);
        plan_find_seals(&plan);
        plan_find_exposed(&plan);
        plan_clear_ways(&plan);
        plan_build(&plan);
        plan_link_fittings(&plan);
        plan_lay_conduits(&plan);
        plan_place_air(&plan);
        plan_furnish(&plan);
        ok = plan_dock_shuttle(&plan, report, error) &&
             (map->placements.count <= PLACEMENT_LIMIT ||
              error_set(error, "the level places more than the limit of %d entities",
                        PLACEMENT_LIMIT));
    }
    if (!ok) {
        map_destroy(map);
        map = NULL;
    }
    if (map && report) {
        report_layout(dmm, level_of(request), report);
        plan_report_objects(&plan, report);
        report_counts(&plan, report);
    }
    plan_free(&plan);
    return map;
}

Map *dmm_import(const Content *content, const ImportTables *tables, Slice text,
                const ImportRequest *request, Json *report, Error *error) {
    int level = level_of(request);
    Dmm dmm;
    Map *map = NULL;
    if (dmm_parse(text, level, &dmm, error) && check_level(&dmm, level, error))
        map = convert(content, tables, &dmm, request, report, error);
    dmm_free(&dmm);
    return map;
}
