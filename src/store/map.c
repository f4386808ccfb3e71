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

static bool place_all(const Map *map, Sim *sim, Int3 origin, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < map->placements.count; i++) {
        const Placement *placed = &map->placements.items[i];
        Patch patch = {0};
        ok = !placed->overrides || patch_read(&patch, placed->overrides, &sim->content->schema,
                                              sim->content->names, error);
        const PatchPart *part =
            patch_find(&patch, entities_component(sim->entities, &place_fields));
        Place *exact = part ? part->values : NULL;
        if (exact)
            exact->position = vec3_add(exact->position, vec3_of(origin));
        if (ok) {
            Place place = {.position = cell_foot(int3_add(placed->cell, origin)),
                           .yaw = yaw_normal(placed->yaw)};
            machine_send(sim, sim_spawn(sim, placed->archetype, place, &patch),
                         sim->kind->map_event, 0);
        }
        patch_free(&patch);
    }
    return ok;
}

bool map_start(Map *map, Sim *sim, Error *error) {
    Grid *empty = sim->grid;
    sim->grid = map->grid;
    map->grid = empty;
    if (sim->state.height)
        sim->state.height = MAX(sim->state.height, map->size.y);
    if (!place_all(map, sim, int3(0, 0, 0), error))
        return false;
    sim_begin(sim);
    return true;
}

bool map_stamp(const Map *map, Sim *sim, Int3 origin, Error *error) {
    Cells cells = {int3(0, 0, 0), map->size}; // one more, for the far panes
    for (Plane plane = 0; plane < PLANE_COUNT; plane++) {
        BOX_EACH (cell, cells) {
            CellValue value = grid_get(map->grid, plane, cell);
            if (!value)
                continue;
            if (!grid_intern(sim->grid, plane, slice_of(grid_name(map->grid, plane, value)), &value,
                             error))
                return false;
            grid_set(sim->grid, plane, int3_add(origin, cell), value);
        }
    }
    bool ok = place_all(map, sim, origin, error);
    sim_settle(sim);
    return ok;
}
