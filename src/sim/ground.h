// sim/ground.h: a world's land, which is frozen into it, and its time of day.
#pragma once
#include "sim/sim.h"

// The recipe. It must be read before any chunk, since it says what an empty one means.
extern const BulkKind land_bulk;

// Whatever has not been touched becomes this land.
bool ground_set_land(Sim *sim, Slice recipe, Error *error);

// From 0 up to 24 at that tick, which may be between two. It is always noon with no sun.
double ground_hour(const Sim *sim, double tick);
// The unit vector towards the sun, which rises in the east at 6 and passes to the south.
Vec3 ground_sun(double hour);
