#include "store/map.h"

#include "sim/machine.h"

#define FILLED_LIMIT (512.0 * 128 * 512)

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

Map *map_create_filled(const Content *content, Int3 size, NameId block, NameId world,
                       Error *error) {
    Map *map = map_create(content, size, error);
    Cells cells = {.max = int3_sub(size, int3(1, 1, 1))};
    if (!map || !map_set_world(map, world, error) ||
        (block && cells_volume(cells) > FILLED_LIMIT &&
         !error_set(error, "a solid map has at most %.0f blocks", FILLED_LIMIT))) {
        map_destroy(map);
        return NULL;
    }
    if (block)
        grid_fill(map->grid, PLANE_BLOCK, cells, (CellValue)block);
    return map;
}

bool map_set_world(Map *map, NameId world, Error *error) {
    const Content *content = map->grid->content;
    if (content->worlds[world].land)
        return error_set(error, "a %s world is generated, and takes no map",
                         content_name(content, KIND_WORLD, world));
    map->world = 0;
    map->world = world == map_kind(map) ? 0 : world;
    return true;
}

NameId map_kind(const Map *map) {
    return map->world ? map->world : content_find(map->grid->content, KIND_WORLD, "station");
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

static Chunk *copy_chunk(Grid *grid, const Chunk *from) {
    Chunk *chunk = chunk_create(from->at, NULL);
    chunk->details = from->details ? NEW(Details) : NULL;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        const Layer *layer = from->layers[y];
        chunk->layers[y] = layer->shared ? grid_uniform_layer(grid, layer->blocks.at[0][0])
                                         : memory_copy(layer, sizeof *layer);
        for (int plane = 0; chunk->details && plane < PLANE_COUNT - 1; plane++)
            if (from->details->planes[plane][y])
                chunk->details->planes[plane][y] =
                    memory_copy(from->details->planes[plane][y], sizeof(Values));
    }
    return chunk;
}

Map *map_copy(const Map *map) {
    Map *copy = NEW(Map);
    Grid *grid = copy->grid = grid_create(map->grid->content);
    copy->size = map->size;
    copy->world = map->world;
    grid->bounds = map->grid->bounds;
    grid->has_liquid = map->grid->has_liquid;
    VEC_EACH (area, &map->grid->areas.texts)
        names_add(&grid->areas, slice_of(*area));
    TABLE_EACH (entry, &map->grid->chunks) {
        grid_adopt(grid, copy_chunk(grid, entry->pointer));
        grid_touch(grid, int3_from_key(entry->key));
    }
    VEC_EACH (placement, &map->placements) {
        json_object_get(placement->overrides);
        VEC_PUSH(&copy->placements, *placement);
    }
    return copy;
}

bool map_place(const Placement *placed, Sim *sim, Int3 origin, Error *error) {
    Patch patch = {0};
    bool ok = !placed->overrides || patch_read(&patch, placed->overrides, &sim->content->schema,
                                               sim->content->names, error);
    const PatchPart *part = patch_find(&patch, entities_component(sim->entities, &place_fields));
    Place *exact = part ? part->values : NULL;
    if (exact)
        exact->position = vec3_add(exact->position, vec3_of(origin));
    if (ok) {
        Place place = {.position = cell_foot(int3_add(placed->cell, origin)),
                       .yaw = yaw_normal(placed->yaw)};
        machine_send(sim, sim_spawn(sim, placed->archetype, place, &patch), sim->kind->map_event,
                     0);
    }
    patch_free(&patch);
    return ok;
}

static bool place_all(const Map *map, Sim *sim, Int3 origin, Error *error) {
    VEC_EACH (placed, &map->placements)
        if (!map_place(placed, sim, origin, error))
            return false;
    return true;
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
