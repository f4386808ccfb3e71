// import/dmm_rows.h: imports a small .dmm that a test draws in rows.
#pragma once
#include "import/map_checks.h"

#define FLOOR "/turf/open/floor/iron,/area/station/medical/break_room"

// In `rows`, the key "?" has `atoms` on it.
static inline Map *import_rows(const char *atoms, const char *rows) {
    char *text = string_format("\"?\" = (%s)\n"
                               "\"#\" = (/turf/closed/wall,/area/station)\n"
                               "\"_\" = (/turf/open/space,/area/space)\n"
                               "\".\" = (" FLOOR ")\n"
                               "\"D\" = (/obj/machinery/door/airlock/medical/glass," FLOOR ")\n"
                               "\"s\" = (/obj/effect/landmark/start/cook," FLOOR ")\n"
                               "(1,1,1) = {\"\n%s\n\"}",
                               atoms, rows);
    Map *map = import_file(test_file("map.dmm", text), 0, NULL);
    free(text);
    return map;
}

static inline void assert_column(const Map *map, int x, int z, const char *blocks) {
    Buffer found = {0};
    for (int y = 0; y < map->size.y; y++)
        buffer_print(
            &found, "%s%s", y ? " " : "",
            grid_name(map->grid, PLANE_BLOCK, grid_get(map->grid, PLANE_BLOCK, int3(x, y, z))));
    assert_string_equal(found.items, blocks);
    VEC_FREE(&found);
}

// Each of `legend`, which ends with NULL, is a key and then its atoms. They stand on FLOOR unless
// they name a turf.
static inline Map *import_legend(const char *rows, const char *const *legend) {
    Buffer text = {0};
    for (; *legend; legend++)
        buffer_print(&text, "\"%c\" = (%s%s)\n", **legend, *legend + 1,
                     strstr(*legend, "/turf") ? "" : "," FLOOR);
    buffer_print(&text,
                 "\"#\" = (/turf/closed/wall,/area/station)\n"
                 "\"_\" = (/turf/open/space,/area/space)\n"
                 "\".\" = (" FLOOR ")\n"
                 "(1,1,1) = {\"\n%s\n\"}",
                 rows);
    Map *map = import_file(test_file("map.dmm", text.items), 0, NULL);
    VEC_FREE(&text);
    assert_survives_saving(map);
    return map;
}

#define IMPORT(rows, ...) import_legend(rows, (const char *[]){__VA_ARGS__, NULL})
