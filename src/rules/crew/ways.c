#include "rules/crew/ways.h"

#include "rules/crew/doorways.h"
#include "rules/crew/hazards.h"
#include "rules/ladders/ladders.h"
#include "sim/aim.h"
#include "sim/footing.h"

enum {
    FOUND_LIMIT = 60000,
    LAND_FOUND_LIMIT = 600,
    // How many cells of missing floor the brave will cross, and those who are out there already.
    HOLE_LIMIT = 8,
    ADRIFT_LIMIT = 64,
    // The steps that standing a cell further from a mark is as bad as.
    DISTANCE_COST = 4,
};

void ways_free(Ways *ways) {
    floors_free(&ways->floors);
    VEC_FREE(&ways->found);
    VEC_FREE(&ways->path);
}

static Visit *visit_of(Ways *ways, Int3 cell) {
    Deck *deck = floors_known_deck(&ways->floors, cell);
    Visit *visit = deck ? &deck->visits[deck_index(cell)] : NULL;
    return visit && visit->search == ways->search ? visit : NULL;
}

static void reach(Ways *ways, Deck *deck, Int3 cell, Visit visit) {
    visit.search = ways->search;
    deck->visits[deck_index(cell)] = visit;
    VEC_PUSH(&ways->found, cell);
}

void ways_start(Ways *ways, Sim *sim, Wayfarer who, int32_t *budget) {
    if (!++ways->search) {
        floors_free(&ways->floors);
        ways->search = 1;
    }
    floors_refresh(&ways->floors, sim);
    ways->sim = sim;
    ways->who = who;
    ways->budget = budget;
    ways->found.count = ways->spread = 0;
    Int3 start = floors_cell(place_of(sim->entities, who.person)->position);
    reach(ways, floors_deck(&ways->floors, sim, start), start, (Visit){0});
}

static bool is_among_shapes(const Sim *sim, Int3 cell) {
    Vec3 size = sim->kind->person_size;
    SolidSearch search = solids_near(&sim->solids, floors_passage(sim, cell, FACE_EAST, 0));
    SlabTouch touch;
    for (const Solid *solid; (solid = solids_next(&search));)
        for (size_t i = 0; i < solid->count; i++)
            if (slab_touch(&solid->slabs[i], cell_foot(cell), size.x / 2, &touch) &&
                touch.top > cell.y + STEP_SHARE * size.y && touch.bottom < cell.y + size.y)
                return true;
    return false;
}

// Someone who stands beside a thing in its own cell must not set off through it.
static bool can_leave(const Ways *ways, Face face) {
    const Sim *sim = ways->sim;
    Box box = sim_body_box(sim, ways->who.person);
    SpaceSearch search = space_near(&sim->space, box_grow(box, 1));
    double way = 0.5 * face_sign(face);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && !other->walker && !leaves_of(sim->entities, sim_find(sim, other->id)) &&
            collide_sweep_box(&other->box, &box, face_axis(face), way) != way)
            return false;
    return true;
}

static bool can_cross(const Ways *ways, Int3 cell, uint16_t tile, Face face, uint16_t beyond) {
    const Sim *sim = ways->sim;
    Face back = face_opposite(face);
    if (beyond & (TILE_BLOCKED | 1 << back) || tile & 1 << face ||
        (tile & TILE_BLOCKED && !can_leave(ways, face)))
        return false;
    if (sim->solids.bins.count && is_among_shapes(sim, int3_step(cell, face)))
        return false;
    if (!(tile >> TILE_DOORS & 1 << face) && !(beyond >> TILE_DOORS & 1 << back))
        return true;
    // The air can change only at a door.
    return (ways->who.brave || beyond & TILE_DOORWAY ||
            !hazards_in(sim, ways->who.person, int3_step(cell, face))) &&
           doorways_let_through(sim, &ways->who, floors_passage(sim, cell, face, 1));
}

static void climb(Ways *ways, Int3 cell, Visit visit) {
    const Sim *sim = ways->sim;
    EntityRef ladder = doorways_ladder(sim, cell);
    for (Face face = FACE_BOTTOM; ladder.slot && face <= FACE_TOP; face++) {
        Int3 landing;
        if (ladders_find_landing(sim, ladder, face_sign(face), &landing) &&
            !visit_of(ways, landing) &&
            (ways->who.brave || !hazards_in(sim, ways->who.person, landing)))
            reach(ways, floors_deck(&ways->floors, sim, landing), landing,
                  (Visit){.steps = visit.steps + 1, .from = (uint8_t)face_opposite(face)});
    }
}

static void look_beyond(Ways *ways, Int3 cell, const Deck *own, int holes) {
    uint16_t tile = own->tiles[deck_index(cell)];
    Visit visit = own->visits[deck_index(cell)];
    for (size_t i = 0; i < COUNT_OF(level_faces); i++) {
        Int3 next = int3_step(cell, level_faces[i]);
        Deck *deck = floors_deck(&ways->floors, ways->sim, next);
        uint16_t beyond = deck->tiles[deck_index(next)];
        if (deck->visits[deck_index(next)].search == ways->search ||
            (beyond & TILE_HOLE && visit.holes >= holes) ||
            !can_cross(ways, cell, tile, level_faces[i], beyond))
            continue;
        reach(ways, deck, next,
              (Visit){.steps = visit.steps + 1,
                      .from = (uint8_t)face_opposite(level_faces[i]),
                      .holes = beyond & TILE_HOLE ? visit.holes + 1 : 0});
    }
    if (tile & TILE_LADDER)
        climb(ways, cell, visit);
}

bool ways_spread(Ways *ways, int32_t steps) {
    const Sim *sim = ways->sim;
    bool adrift = floors_tile(&ways->floors, sim, ways->found.items[0]) & TILE_HOLE;
    int holes = adrift ? ADRIFT_LIMIT : ways->who.brave ? HOLE_LIMIT : 0;
    size_t limit = sim->grid->land ? LAND_FOUND_LIMIT : FOUND_LIMIT;
    for (; ways->spread < MIN(ways->found.count, limit); ways->spread++, --*ways->budget) {
        Int3 cell = ways->found.items[ways->spread];
        const Deck *deck = floors_deck(&ways->floors, sim, cell);
        if (deck->visits[deck_index(cell)].steps >= MIN(steps, WAY_LIMIT))
            return steps < WAY_LIMIT;
        look_beyond(ways, cell, deck, holes);
    }
    return false;
}

int32_t ways_steps(Ways *ways, Int3 cell) {
    const Visit *visit = visit_of(ways, cell);
    return visit ? visit->steps : -1;
}

bool ways_is_open_floor(Ways *ways, Int3 cell) {
    return !floors_tile(&ways->floors, ways->sim, cell);
}

static bool reaches_from(const Ways *ways, Int3 cell, Mark mark) {
    const Sim *sim = ways->sim;
    if (mark.upon)
        return int3_equal(cell, floors_cell(mark.box.min));
    return !(mark.beside &&
             box_meets(mark.box, box_grow(floors_passage(sim, cell, FACE_EAST, 0), 0.1))) &&
           aim_reach(sim, sim_eye_over(sim, cell_foot(cell)), mark.box, mark.entity,
                     sim->kind->reach) == REACH_CLEAR;
}

bool ways_stand(Ways *ways, Mark mark, int32_t *cost, Int3 *cell) {
    Int3 middle = vec3_cell(box_middle(mark.box));
    bool found = false;
    for (int32_t y = middle.y + 1; y > middle.y - (int32_t)AIM_HEIGHT; y--) {
        Cells around = {int3(middle.x - 2, y, middle.z - 2), int3(middle.x + 2, y, middle.z + 2)};
        BOX_EACH (each, around) {
            int32_t steps = ways_steps(ways, each),
                    apart = abs(each.x - middle.x) + abs(each.z - middle.z);
            if (steps < 0)
                continue;
            uint16_t tile = floors_tile(&ways->floors, ways->sim, each);
            int32_t own = steps + DISTANCE_COST * (abs(apart - 1) + 4 * !!(tile & TILE_DOORWAY) +
                                                   4 * !!(tile & TILE_HOLE));
            if (own >= *cost || tile & TILE_BLOCKED || !reaches_from(ways, each, mark))
                continue;
            *cost = own;
            *cell = each;
            found = true;
        }
    }
    return found;
}

bool ways_find(Ways *ways, Mark mark, Int3 *cell) {
    int32_t cost = INT32_MAX;
    int32_t steps = cells_distance(box_cells(mark.box), ways->found.items[0]) + 2 * DISTANCE_COST;
    for (bool more = true; more; steps += steps / 2) {
        more = ways_spread(ways, steps);
        if (ways_stand(ways, mark, &cost, cell))
            return true;
    }
    return false;
}

void ways_trace(Ways *ways, Int3 cell) {
    ways->path.count = 0;
    for (Visit visit = *visit_of(ways, cell);; visit = *visit_of(ways, cell)) {
        VEC_PUSH(&ways->path, cell);
        if (!visit.steps)
            return;
        do // a ladder passes several cells
            cell = int3_step(cell, (Face)visit.from);
        while (ways_steps(ways, cell) != visit.steps - 1);
    }
}
