// store/recipe.h: freezes a land of the packs, with all that it depends on, for world/land.h.
#pragma once
#include "sim/sim.h"

// Appends the recipe.
bool recipe_write(const Content *content, NameId land, uint64_t seed, Buffer *out, Error *error);
// Gives a new world the land that its kind names, from its seed.
bool recipe_start(Sim *sim, Error *error);
