#include "store/pmap_words.h"

#define LANE(lane)                           \
    {                                        \
        "conduit", PLANE_CONDUIT + (lane), { \
            { 0, 0, 0 }                      \
        }                                    \
    }
#define FOUR_LANES(first) LANE(first), LANE((first) + 1), LANE((first) + 2), LANE((first) + 3)

const PmapDetail pmap_details[PMAP_DETAILS] = {
    {"area", PLANE_AREA, {{0, -1, 0}}},
    {"floor", PLANE_SPRITE + FACE_TOP, {{0, -1, 0}}},
    {"ceiling", PLANE_SPRITE + FACE_BOTTOM, {{0, 1, 0}}},
    {"north", PLANE_SPRITE + FACE_SOUTH, {{0, 0, -1}}},
    {"east", PLANE_SPRITE + FACE_WEST, {{1, 0, 0}}},
    {"south", PLANE_SPRITE + FACE_NORTH, {{0, 0, 1}}},
    {"west", PLANE_SPRITE + FACE_EAST, {{-1, 0, 0}}},
    {"pane_floor", PLANE_PANE + AXIS_Y, {{0, 0, 0}}},
    {"pane_north", PLANE_PANE + AXIS_Z, {{0, 0, 0}}},
    {"pane_west", PLANE_PANE + AXIS_X, {{0, 0, 0}}},
    FOUR_LANES(0),
    FOUR_LANES(4),
    FOUR_LANES(8),
    FOUR_LANES(12),
    {"pane_ceiling", PLANE_PANE + AXIS_Y, {{0, 1, 0}}},
    {"pane_south", PLANE_PANE + AXIS_Z, {{0, 0, 1}}},
    {"pane_east", PLANE_PANE + AXIS_X, {{1, 0, 0}}},
};

Cells pmap_plane_cells(const Map *map, Plane plane) {
    Cells cells = {.max = int3_sub(map->size, int3(1, 1, 1))};
    if (plane >= PLANE_PANE && plane < PLANE_AREA)
        cells.max.on[plane - PLANE_PANE]++;
    return cells;
}
