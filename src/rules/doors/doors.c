#include "rules/doors/doors.h"

// The most doors in a row that still find their walls.
enum { WIDEST_DOORWAY = 4 };

static DEFINE_MARKER(door);

static int distance_to_wall(const Grid *grid, Int3 cell, Face face) {
    int distance = 0;
    while (distance < WIDEST_DOORWAY && !grid_pane(grid, cell, face) &&
           !grid_solid(grid, int3_step(cell, face))) {
        cell = int3_step(cell, face);
        distance++;
    }
    return distance;
}

// Lower is better. A wall right beside the door counts for more than a narrow gap.
static int misfit(const Grid *grid, Int3 cell, Axis axis) {
    int before = distance_to_wall(grid, cell, face_towards(axis, false));
    int after = distance_to_wall(grid, cell, face_towards(axis, true));
    return 2 * WIDEST_DOORWAY * MIN(before, after) + MAX(before, after);
}

static void fit(Sim *sim, EntityRef entity) {
    if (!entity_has(sim->entities, entity, &door_fields))
        return;
    Place *place = place_edit(sim->entities, entity);
    Int3 cell = vec3_cell(place->position);
    int along_x = misfit(sim->grid, cell, AXIS_X), along_z = misfit(sim->grid, cell, AXIS_Z);
    bool spans_z = floor_to_int(place->yaw / 90 + 0.5) & 1;
    if (along_x != along_z && spans_z != (along_z < along_x))
        place->yaw = along_z < along_x ? 90 : 0;
}

const Family doors_family = {
    .components = (const FieldTable *const[]){&door_fields, NULL},
    .spawned = fit,
};
