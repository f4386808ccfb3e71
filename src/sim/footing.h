// sim/footing.h: how a walker meets what has a shape. To those it is an upright cylinder that steps
// up low edges and stands still on any slope.
#pragma once
#include "sim/walking.h"

// The share of its height that a walker steps up.
#define STEP_SHARE 0.3
enum { FOOTING_ROOM = 96 };

// The slabs that one step could meet.
typedef struct {
    const Grid *grid;
    Vec3 size;
    double radius, step;
    size_t count;
    const Slab *slabs[FOOTING_ROOM];
} Footing;

// Returns whether there are any.
bool footing_find(Footing *footing, const Sim *sim, EntityId self, Vec3 size, const Stride *stride);
// After a level move from `before`, no longer than the radius: keeps it out of walls.
void footing_keep_out(const Footing *footing, Vec3 before, Stride *stride);
// After a move up or down from the height `before`: keeps it between floors and ceilings, and if it
// `stood`, follows a floor down. Returns whether it now stands on one.
bool footing_settle(const Footing *footing, double before, bool stood, Stride *stride);
