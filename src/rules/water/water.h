// rules/water/water.h: what is under water, and what shows there.
#pragma once
#include "sim/commands.h"

#define BEAM_FIELDS(X, S)                                                  \
    X(S, REAL, reach, "Blocks at which it has faded away", RANGE(1, 128))  \
    X(S, REAL, degrees, "From one side of it to the other", RANGE(1, 170)) \
    X(S, REAL, ahead, "How far in front of the position it starts", RANGE(-16, 16))
// In a submerged world, its `light` is a cone along its heading.
DECLARE_COMPONENT(Beam, beam, BEAM_FIELDS);

#define PLUME_FIELDS(X, S)                                                       \
    X(S, INT3, color, "Red, green and blue", RANGE(0, 255))                      \
    X(S, REAL, height, "Where it starts, times its model's scale", RANGE(0, 16)) \
    X(S, REAL, rise, "Blocks that it goes up", RANGE(0, 32))                     \
    X(S, BOOL, smoke, "It is of smoke, and not of bubbles", PLAIN)
// In a submerged world, a column rises from it.
DECLARE_COMPONENT(Plume, plume, PLUME_FIELDS);

extern const Family water_family;

// In a liquid block, or anywhere in a submerged world.
static inline bool water_at(const Sim *sim, Int3 cell) {
    return sim->kind->submerged || grid_liquid(sim->grid, cell);
}
