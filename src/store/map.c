#include "store/map.h"

#include "sim/machine.h"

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

bool map_start(Map *map, Sim *sim, Error *error) {
    Grid *empty = sim->grid;
    sim->grid = map->grid;
    map->grid = empty;
    if (sim->state.height)
        sim->state.height = MAX(sim->state.height, map->size.y);
    bool ok = true;
    for (size_t i = 0; ok && i < map->placements.count; i++) {
        const Placement *placed = &map->placements.items[i];
        Patch patch = {0};
        ok = !placed->overrides || patch_read(&patch, placed->overrides, &sim->content->schema,
                                              sim->content->names, error);
        if (ok) {
            Place place = {.position = cell_foot(placed->cell), .yaw = yaw_normal(placed->yaw)};
            machine_send(sim, sim_spawn(sim, placed->archetype, place, &patch),
                         sim->kind->map_event, 0);
        }
        patch_free(&patch);
    }
    if (ok)
        sim_begin(sim);
    return ok;
}
