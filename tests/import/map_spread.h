// import/map_spread.h: finds where air or a walker can get to in a map.
#pragma once
#include "import/map_checks.h"
#include "sim/components.h"

static inline bool is_shut_shutter(const Map *map, const Placement *placement) {
    return is_tagged(map, placement, "shutter") && !override_of(placement, "machine", "states");
}

// The card that a player starts with has every access but the captain's.
static inline bool stops_the_crew(const Placement *placement) {
    Json *all = override_of(placement, "reader", "all"),
         *any = override_of(placement, "reader", "any");
    Json *states = override_of(placement, "machine", "states");
    return (all && strstr(json_text(all), "captain")) ||
           (any && strcmp(json_text(any), "[\"captain\"]") == 0) ||
           (states && strstr(json_text(states), "bolted"));
}

static inline bool is_in_the_way(const Map *map, const Placement *placement) {
    if (is_tagged(map, placement, "airlock") || is_tagged(map, placement, "thin_door"))
        return stops_the_crew(placement);
    if (is_tagged(map, placement, "shutter"))
        return is_shut_shutter(map, placement);
    const Content *content = map->grid->content;
    ComponentId id = 0;
    Error error;
    assert_ok(schema_require(&content->schema, slice_of("body"), &id, &error), &error);
    const PatchPart *body = patch_find(&content->archetypes[placement->archetype].components, id);
    return body && ((const Body *)body->values)->solid && !override_of(placement, "body", "solid");
}

static inline bool has_ceiling(const Map *map, Int3 cell) {
    for (cell.y++; cell.y < map->size.y; cell.y++)
        if (grid_solid(map->grid, cell))
            return true;
    return false;
}

typedef enum { AS_AIR, AS_WALKER } Spreading;

// Air stays behind shut doors. A walker opens those that their card may, but goes round furniture
// and stays indoors.
static inline Table spread(const Map *map, Int3 start, Spreading how) {
    static const Face sides[] = {FACE_WEST, FACE_EAST, FACE_NORTH, FACE_SOUTH};
    Table reached = {0}, stops = {0};
    VEC_EACH (placement, &map->placements)
        if (how == AS_AIR ? is_tagged(map, placement, "airlock") || is_shut_shutter(map, placement)
                          : is_in_the_way(map, placement))
            table_set_number(&stops, int3_key(placement->cell), 1);
    Cells room = cells_grow((Cells){.max = map->size}, 1);
    VEC(Int3) queue = {0};
    VEC_PUSH(&queue, start);
    while (queue.count) {
        Int3 cell = queue.items[--queue.count];
        const Block *block = grid_block(map->grid, grid_get(map->grid, PLANE_BLOCK, cell));
        if (!cells_contain(room, cell) || table_number(&reached, int3_key(cell)) ||
            table_number(&stops, int3_key(cell)) ||
            (how == AS_AIR ? block->airtight : block->solid || !has_ceiling(map, cell)))
            continue;
        table_set_number(&reached, int3_key(cell), 1);
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            if (!grid_pane(map->grid, cell, sides[i]))
                VEC_PUSH(&queue, int3_step(cell, sides[i]));
    }
    VEC_FREE(&queue);
    table_free(&stops);
    return reached;
}
