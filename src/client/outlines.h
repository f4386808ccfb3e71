// client/outlines.h: boils models down to the few boxes that stand for them on the minimap.
#pragma once
#include "render/diorama.h"
#include "sim/sim.h"

// By archetype. The caller frees them.
Outline *outlines_create(const Sim *sim);
