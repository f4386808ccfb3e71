#include "rules/ladders/ladders.h"

// Someone who looks this far down means to go down.
#define DOWNWARD_PITCH (-20)

enum { DOWN = -1, UP = 1 };

DEFINE_FIELDS(Ladder, ladder, LADDER_FIELDS, .reach = 3);

static bool has_ladder(const Sim *sim, Int3 cell) {
    return sim_first_in(sim, cell, &ladder_fields, 0).slot;
}

// It passes through a grating, but not through a floor that holds air.
bool ladders_find_landing(const Sim *sim, EntityRef entity, int way, Int3 *cell) {
    const Ladder *ladder = ladder_of(sim->entities, entity);
    *cell = sim_cell(sim, entity);
    for (int step = 0; ladder && step < ladder->reach; step++) {
        cell->y += way;
        if (grid_block(sim->grid, grid_get(sim->grid, PLANE_BLOCK, *cell))->airtight)
            return false;
        if (!grid_solid(sim->grid, *cell) && has_ladder(sim, *cell))
            return true;
    }
    return false;
}

static bool leads_down(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    return ladders_find_landing(sim, entity, DOWN, &(Int3){0});
}

static bool leads_up(const Sim *sim, EntityRef entity, EntityRef actor) {
    const Place *place = place_of(sim->entities, actor);
    if (place && place->pitch < DOWNWARD_PITCH && leads_down(sim, entity, actor))
        return false;
    return ladders_find_landing(sim, entity, UP, &(Int3){0});
}

static void climb(Sim *sim, EntityRef entity, EntityRef actor, int way) {
    Int3 landing;
    if (!walker_of(sim->entities, actor) || !actor.slot->space_handle ||
        !ladders_find_landing(sim, entity, way, &landing))
        return;
    place_edit(sim->entities, actor)->position = cell_foot(landing);
    motion_add(sim->entities, actor)->velocity = vec3(0, 0, 0);
    sim_reindex(sim, actor);
}

static void climb_up(Sim *sim, EntityRef entity, EntityRef actor) {
    climb(sim, entity, actor, UP);
}

static void climb_down(Sim *sim, EntityRef entity, EntityRef actor) {
    climb(sim, entity, actor, DOWN);
}

const Family ladders_family = {
    .components = (const FieldTable *const[]){&ladder_fields, NULL},
    .conditions = (const ConditionType[]){{"leads_up", leads_up, false},
                                          {"leads_down", leads_down, false},
                                          {0}},
    .actions = (const ActionType[]){{"climb_up", climb_up}, {"climb_down", climb_down}, {0}},
};
