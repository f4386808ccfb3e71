// Says what each room starts with, where that is not standard air. The source gives every turf its
// own gas; ours is one mixture a room, so most of a room's turfs decide.
#include "import/dmm_overrides.h"

#include "rules/air/mixture.h"

// The source's tile holds 2,500 litres and our cell 1,000, and the pressure is kept.
#define MILLIMOLES_PER_MOLE 400.0
// A cell has room for only so much heat. Gas that needed more joules a kelvin would start cold.
#define CELL_CAPACITY_LIMIT 900000.0

typedef struct {
    const Plan *plan;
    bool *seen;      // by plan_index
    VEC(Int3) cells; // of the newest room
} Search;

typedef struct {
    int64_t tiles, unusual; // those with gas of their own, or none
    Amounts moles;          // of all those
    bool open;              // to the outside
} Room;

static bool bounds_room(const Plan *plan, Int3 cell) {
    const Tile *tile = plan_tile(plan, cell);
    return tile->door || tile->shutter ||
           (tile->wall && plan->content->blocks[tile->wall].airtight) ||
           (plan_holds(plan, cell) && plan->sites[plan_index(plan, cell)].sealed);
}

static bool is_roofed(const Plan *plan, Int3 cell) {
    const Tile *tile = plan_tile(plan, cell);
    return tile->ceiling && !(tile->outdoors && plan->sites[plan_index(plan, cell)].exposed);
}

static void count_tile(const Tile *tile, Room *room) {
    room->tiles++;
    if (!tile->ground || !tile->ground->airless)
        return;
    room->unusual++;
    for (NameId gas = 1; gas < AMOUNT_LIMIT; gas++)
        room->moles.of[gas] += tile->ground->moles.of[gas];
}

static void reach(Search *search, Int3 cell, Room *room) {
    const Plan *plan = search->plan;
    if (bounds_room(plan, cell))
        return;
    if (!is_roofed(plan, cell)) {
        room->open = true;
    } else if (!search->seen[plan_index(plan, cell)]) {
        search->seen[plan_index(plan, cell)] = true;
        count_tile(plan_tile(plan, cell), room);
        VEC_PUSH(&search->cells, cell);
    }
}

static Room survey_room(Search *search, Int3 start) {
    Room room = {0};
    search->cells.count = 0;
    reach(search, start, &room);
    for (size_t i = 0; i < search->cells.count; i++) {
        Int3 cell = search->cells.items[i];
        for (Side side = 0; side < SIDE_COUNT; side++)
            if (!plan_glazed(search->plan, cell, side))
                reach(search, side_step(cell, side), &room);
        for (Face face = FACE_BOTTOM; face <= FACE_TOP; face++)
            if (plan_is_open(search->plan, cell, face))
                reach(search, int3_step(cell, face), &room);
    }
    return room;
}

// From the moles of all its turfs to the millimoles of one cell.
static double cell_scale(const Plan *plan, const Room *room) {
    return MIN(MILLIMOLES_PER_MOLE / (double)room->unusual,
               CELL_CAPACITY_LIMIT / mixture_capacity(plan->content, &room->moles));
}

void plan_place_air(Plan *plan) {
    NameId atmosphere = 0;
    if (!names_find(&plan->content->names[KIND_ARCHETYPE], slice_of("atmosphere"), &atmosphere))
        return;
    Cells cells = plan_cells(plan);
    Search search = {.plan = plan, .seen = NEW_ARRAY(bool, (size_t)cells_volume(cells))};
    BOX_EACH (cell, cells) {
        if (search.seen[plan_index(plan, cell)] || !is_roofed(plan, cell))
            continue;
        Room room = survey_room(&search, cell);
        // What lies behind an open shutter counts as enclosed, but would only lose its air.
        bool leaks = plan->sites[plan_index(plan, cell)].exposed;
        if (!room.tiles || room.open || (!leaks && room.unusual * 2 <= room.tiles))
            continue;
        VEC_EACH (each, &search.cells)
            plan->sites[plan_index(plan, *each)].draughty = leaks;
        Json *overrides = NULL;
        if (!leaks && amounts_total(&room.moles))
            override_gases(&overrides, plan->content, "atmosphere", &room.moles,
                           cell_scale(plan, &room));
        VEC_PUSH(&plan->map->placements,
                 (Placement){atmosphere, at_height(cell, OBJECT_Y), 0, overrides});
    }
    free(search.seen);
    VEC_FREE(&search.cells);
}
