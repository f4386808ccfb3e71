// rules/hunters/ordnance.h: creatures that shoot, and those that blow up. Both wait until the
// machine that asked is at rest, since what they hit may answer it.
#pragma once
#include "sim/sim.h"

#define LAUNCHER_FIELDS(X, S)                                                                    \
    X(S, NAME, fires, "An archetype with a projectile", .kind = KIND_ARCHETYPE, SECRET)          \
    X(S, INT, count, "How many at once", RANGE(1, 32), SECRET)                                   \
    X(S, REAL, fan, "Degrees between one and the next", RANGE(0, 180), SECRET)                   \
    X(S, REAL, lead, "At 1 it aims where its target will be, and at 0 where it is", RANGE(0, 2), \
      SECRET)                                                                                    \
    X(S, REAL, muzzle, "How far from its middle they start", RANGE(0, 16), SECRET)               \
    X(S, NAME, sound, "Of a shot", .kind = KIND_SOUND, SECRET)                                   \
    X(S, BOOL, due, "It is about to fire", SECRET)
DECLARE_COMPONENT(Launcher, launcher, LAUNCHER_FIELDS);

#define WARHEAD_FIELDS(X, S)                                                                 \
    X(S, REAL, damage, "At its middle, falling to half of that at its edge", RANGE(0, 1e6),  \
      SECRET)                                                                                \
    X(S, REAL, radius, "In blocks", RANGE(0.1, 32), SECRET)                                  \
    X(S, REAL, push, "Blocks a second that it gives to a walker with no mind", RANGE(0, 30), \
      SECRET)                                                                                \
    X(S, NAME, sound, "Of its burst", .kind = KIND_SOUND, SECRET)                            \
    X(S, BOOL, due, "It is about to burst", SECRET)
// Unlike an `explosive`, it breaks no blocks, and does the same in every world.
DECLARE_COMPONENT(Warhead, warhead, WARHEAD_FIELDS);

// The actions `fire` and `burst`.
void ordnance_fire(Sim *sim, EntityRef entity, EntityRef actor);
void ordnance_burst(Sim *sim, EntityRef entity, EntityRef actor);
void ordnance_step(Sim *sim);
