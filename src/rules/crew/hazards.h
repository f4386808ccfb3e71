// rules/crew/hazards.h: the air that an NPC keeps out of.
#pragma once
#include "sim/sim.h"

// Whether the air of a cell would harm them, or soon will, whatever they wear. A shut door's is
// good.
bool hazards_in(const Sim *sim, EntityRef person, Int3 cell);
// Whether they have a sealed suit, and a tank that will last a while.
bool hazards_are_suited(const Sim *sim, EntityRef person);
