#include "store/map.h"

Map *map_create(const Content *content, Int3 size, Error *error) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (size.on[axis] < 1 || size.on[axis] > MAP_SIDE_LIMIT) {
            error_write(error, "a map of %dx%dx%d is outside the limit of 1 to %d blocks a side",
                        size.x, size.y, size.z, MAP_SIDE_LIMIT);
            return NULL;
        }
    }
    Map *map = NEW(Map);
    map->size = size;
    map->grid = grid_create(content);
    return map;
}

void map_destroy(Map *map) {
    if (!map)
        return;
    VEC_EACH (placement, &map->placements)
        json_object_put(placement->overrides);
    VEC_FREE(&map->placements);
    grid_destroy(map->grid);
    free(map);
}
