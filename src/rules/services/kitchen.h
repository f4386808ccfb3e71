// rules/services/kitchen.h: cooking without choosing a recipe, as conditions and actions for
// machines. A stove makes the recipes whose station is one of its tags.
#pragma once
#include "sim/commands.h"

// Whether the actor has all that one of its recipes takes.
bool kitchen_can_cook(const Sim *sim, EntityRef stove, EntityRef actor);
// Makes one of those, by chance.
void kitchen_cook(Sim *sim, EntityRef stove, EntityRef actor);
// Whether it holds all for a recipe that it `supplies`, and the actor does not.
bool kitchen_can_provide(const Sim *sim, EntityRef fridge, EntityRef actor);
// Hands over all for one of those, by chance.
void kitchen_provide(Sim *sim, EntityRef fridge, EntityRef actor);
