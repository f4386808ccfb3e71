// sim/currents.h: boxes in which the water, or the air, carries along all that walks or is loose.
#pragma once
#include "sim/sim.h"

#define CURRENT_FIELDS(X, S)                                                          \
    X(S, VEC3, size, "Width, height and depth; it does not turn", RANGE(0, 128))      \
    X(S, VEC3, velocity, "Blocks a second to the east, up and south", RANGE(-40, 40)) \
    X(S, BOOL, on, "Whether it flows", PLAIN)
DECLARE_COMPONENT(Current, current, CURRENT_FIELDS);

static inline Box current_box(const Current *current, const Place *place) {
    return box_standing(place->position, current->size);
}

static inline bool currents_exist(const Sim *sim) {
    return sim->entities->stores[entities_component(sim->entities, &current_fields)].owners.count;
}

// Those that overlap add up.
Vec3 currents_at(const Sim *sim, Vec3 point);
// Wakes what rests in them, as it may have since before they flowed.
void currents_wake(Sim *sim);
