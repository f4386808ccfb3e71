// rules/health/stains.h: blood and the like, on floors and walls.
#pragma once
#include "sim/sim.h"

// In one world. Another takes the place of the oldest.
enum { STAIN_LIMIT = 200 };

#define STAIN_FIELDS(X, S)                                                      \
    X(S, NAMES, floors, "Its pictures on a floor", .kind = KIND_SPRITE, SECRET) \
    X(S, NAMES, walls, "Its pictures on a wall", .kind = KIND_SPRITE, SECRET)   \
    X(S, INT, outdoors, "Seconds for which it lasts on a land", RANGE(0, 1e6), SECRET)
DECLARE_COMPONENT(Stain, stain, STAIN_FIELDS);

#define SPILT_FIELDS(X, S)                        \
    X(S, COUNT, tick, "When", TICK_RANGE, SECRET) \
    X(S, INT3, block, "What it is on", ANYWHERE, SECRET)
// A stain that a body left has one, and one that a map placed does not.
DECLARE_COMPONENT(Spilt, spilt, SPILT_FIELDS);

// On the floor under a body, unless there is a stain there already.
void stains_drop(Sim *sim, NameId archetype, EntityRef body);
// On a wall, if there is one close by in that level direction.
void stains_spatter(Sim *sim, NameId archetype, Vec3 from, Vec3 direction);
// Once a second. Removes those that have weathered away or lost their block.
void stains_age(Sim *sim);
