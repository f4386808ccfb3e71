// rules/land/land.h: life on an endless land: its trees and rocks, its water, and changing it.
#pragma once
#include "sim/commands.h"

#define WILD_FIELDS(X, S)                               \
    X(S, INT3, cell, "Where the land put it", ANYWHERE) \
    X(S, COUNT, hash, "Of the entity as it was made", SECRET)
// The land made it because someone is near, and takes it back when they go. Once it is moved or
// changed it loses this, and is an entity like any other.
DECLARE_COMPONENT(Wild, wild, WILD_FIELDS);

#define LAND_RESET_FIELDS(X, S) X(S, SLICE, recipe, "As store/recipe.h writes it", PLAIN)
// Chunks that have been touched stay as they are, with what stands in them.
DECLARE_COMMAND(LandReset, land_reset, LAND_RESET_FIELDS);

#define PROTECT_FIELDS(X, S)                 \
    X(S, INT3, from, "One corner", ANYWHERE) \
    X(S, INT3, to, "The other corner", ANYWHERE)
// Touches the chunks of a box, so that a reset keeps them.
DECLARE_COMMAND(Protect, protect, PROTECT_FIELDS);

#define SET_HOUR_FIELDS(X, S) X(S, REAL, hour, "The time of day", RANGE(0, 24))
DECLARE_COMMAND(SetHour, set_hour, SET_HOUR_FIELDS);

extern const Family land_family;
