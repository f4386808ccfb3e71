// import/map_checks.h: imports a file and looks into the map, for the tests of maps.
#pragma once
#include "import/import.h"
#include "store/pmap.h"
#include "support/support.h"

#define assert_name(map, plane, x, y, z, name) \
    assert_string_equal(                       \
        grid_name((map)->grid, plane, grid_get((map)->grid, plane, int3(x, y, z))), name)
#define assert_block(map, x, y, z, name) assert_name(map, PLANE_BLOCK, x, y, z, name)

// `files` ends with NULL.
static inline Map *try_import(const Content *content, const char *const *files, int level,
                              Json *report, Error *error) {
    Strings list = {0};
    for (; *files; files++)
        VEC_PUSH(&list, string_copy(*files));
    Map *map = import_map(content, &(ImportRequest){.files = &list, .level = level}, report, error);
    strings_free(&list);
    return map;
}

static inline Map *import_file(const char *file, int level, Json *report) {
    Error error;
    Map *map = try_import(test_content(), (const char *[]){file, NULL}, level, report, &error);
    assert_ok(map, &error);
    return map;
}

static inline void assert_import_fails(const char *const *files, int level, const char *message) {
    Error error;
    assert_null(try_import(test_content(), files, level, NULL, &error));
    assert_contains(error.message, message);
}

// The caller frees the text.
static inline char *map_text(const Map *map) {
    Buffer text = {0};
    pmap_write(map, &text);
    VEC_PUSH(&text, '\0');
    return text.items;
}

static inline void assert_maps_equal(const Map *a, const Map *b) {
    char *a_text = map_text(a), *b_text = map_text(b);
    assert_string_equal(a_text, b_text);
    free(a_text);
    free(b_text);
}

static inline void assert_survives_saving(const Map *map) {
    Error error;
    char *text = map_text(map);
    Map *saved = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(saved, &error);
    assert_maps_equal(map, saved);
    map_destroy(saved);
    free(text);
}

// Keeps a fuzzer from spending its time on a few huge maps.
static inline bool is_quick_to_save(const Map *map) {
    return cells_volume((Cells){.max = map->size}) < 100000;
}

static inline bool is_tagged(const Map *map, const Placement *placement, const char *tag) {
    const Content *content = map->grid->content;
    NameId id = 0;
    assert_true(names_find(&content->names[KIND_TAG], slice_of(tag), &id));
    return archetype_has_tag(&content->archetypes[placement->archetype], id);
}

static inline int count_tagged(const Map *map, const char *tag) {
    int count = 0;
    VEC_EACH (placement, &map->placements)
        count += is_tagged(map, placement, tag);
    return count;
}

static inline const Placement *first_tagged(const Map *map, const char *tag) {
    VEC_EACH (placement, &map->placements)
        if (is_tagged(map, placement, tag))
            return placement;
    test_fail(tag, __FILE__, __LINE__);
}

static inline void assert_placed(const Map *map, const char *tag, Int3 cell, int yaw) {
    const Placement *placement = first_tagged(map, tag);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        assert_int_equal(placement->cell.on[axis], cell.on[axis]);
    assert_float_equal(placement->yaw, yaw, 0);
}

// NULL when the placement leaves that field alone.
static inline Json *override_of(const Placement *placement, const char *component,
                                const char *field) {
    const Json *fields = placement->overrides ? json_get(placement->overrides, component) : NULL;
    return fields ? json_get(fields, field) : NULL;
}

// The overrides of one component of each thing with a tag, in their order; "-" where there are
// none.
static inline void assert_overrides(const Map *map, const char *tag, const char *component,
                                    const char *expected) {
    Buffer found = {0};
    VEC_EACH (placement, &map->placements) {
        if (!is_tagged(map, placement, tag))
            continue;
        Json *fields = placement->overrides ? json_get(placement->overrides, component) : NULL;
        buffer_print(&found, "%s%s", found.count ? " " : "", fields ? json_text(fields) : "-");
    }
    VEC_EACH (letter, &found)
        *letter = *letter == '"' ? '\'' : *letter;
    assert_string_equal(found.count ? found.items : "", expected);
    VEC_FREE(&found);
}
