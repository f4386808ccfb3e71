// sim/lighting.h: keeps a world's light in step with its lamps and doors.
// No rule depends on light, so it is worked out only for whoever asks.
#pragma once
#include "sim/sim.h"

// The light as it is now.
Lights *sim_lights(Sim *sim);
// Leaves an entity's light out, for a renderer that draws it by itself, or puts it back.
void sim_hold_light(Sim *sim, EntityId id, bool held);
void lighting_destroy(struct Lighting *lighting);
