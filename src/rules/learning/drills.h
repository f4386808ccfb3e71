// rules/learning/drills.h: damage that is staged for practice. A machine says when.
#pragma once
#include "sim/sim.h"

#define DRILL_FIELDS(X, S)                                                               \
    X(S, INT3, cell, "What is damaged, from the drill's own cell", RANGE(-8, 8), SECRET) \
    X(S, NAME, whole, "The block that belongs there", .kind = KIND_BLOCK, SECRET)        \
    X(S, NAME, broken, "What that is turned into", .kind = KIND_BLOCK, SECRET)           \
    X(S, NAME, conduit, "Instead, the conduit that is cut there", .kind = KIND_CONDUIT, SECRET)
DECLARE_COMPONENT(Drill, drill, DRILL_FIELDS);

// For machines.
bool drills_is_mended(const Sim *sim, EntityRef entity, EntityRef actor);
void drills_stage(Sim *sim, EntityRef entity, EntityRef actor);
void drills_restore(Sim *sim, EntityRef entity, EntityRef actor);
// The middle of the damage; or for anything else, a point high up on it, which a chair does not
// hide.
Vec3 drills_focus(const Sim *sim, EntityRef entity);
