// rules/crafting/crafting.h: making things by recipes.
#pragma once
#include "sim/commands.h"

// How near a station or a block must be, as a multiple of a person's reach.
#define CRAFTING_REACH 1.25

#define CRAFT_FIELDS(X, S)                          \
    X(S, ENTITY, entity, "Who makes it", PLAIN)     \
    X(S, NAME, recipe, "What", .kind = KIND_RECIPE) \
    X(S, INT, times, "How many times", RANGE(1, 1000))
// What does not fit in their pockets falls at their feet. A refusal's message is for the player.
DECLARE_COMMAND(Craft, craft, CRAFT_FIELDS);

extern const Family crafting_family;

// Whether what the recipe needs nearby is near that point, and has any power that it draws. It
// works on a client's copy too.
bool crafting_is_equipped(const Sim *sim, Vec3 position, const Recipe *recipe, Error *error);
