// store/recipe.h: freezes a land of the packs, with all that it depends on, for world/land.h.
#pragma once
#include "sim/sim.h"

// Appends the recipe.
bool recipe_write(const Content *content, NameId land, uint64_t seed, Buffer *out, Error *error);
// Gives a new world the land that its kind names, from its own seed or another.
bool recipe_start(Sim *sim, Error *error);
bool recipe_start_from(Sim *sim, uint64_t seed, Error *error);
