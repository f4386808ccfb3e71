// rules/arms/trails.h: where bodies were in the last few ticks, so that a shot can be judged
// against what its shooter saw.
#pragma once
#include "sim/sim.h"

// In ticks: just over a quarter of a second.
enum { REWIND_LIMIT = 8 };
// In blocks along each axis. A body that was further away has been put here, and is not rewound.
#define REWIND_REACH 3.0

#define TRAIL_FIELDS(X, S) \
    X(S, COUNTS, spots, "Its position at the end of each tick, packed, the newest first", SECRET)
// Only what has health and has lately moved has one, and only while some player holds a gun.
DECLARE_COMPONENT(Trail, trail, TRAIL_FIELDS);

// It comes after all that moves bodies in a tick.
void trails_step(Sim *sim);
// From where it is to where it was that many ticks ago, to within 1/256 of a block.
Vec3 trails_shift(const Sim *sim, EntityRef entity, int ago);
