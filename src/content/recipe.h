// content/recipe.h: what can be made from what. content/content.h includes it.
#pragma once
#include "base/fields.h"

#define LOT_FIELDS(X, S)                                                           \
    X(S, NAME, item, "Its archetype", .kind = KIND_ARCHETYPE)                      \
    X(S, NAMES, modifiers, "Exactly these, such as cooked", .kind = KIND_MODIFIER) \
    X(S, INT, amount, "How many", RANGE(1, 1000))
DECLARE_FIELDS(Lot, lot, LOT_FIELDS);

#define METHOD_FIELDS(X, S)                                                                \
    X(S, TEXT, category, "Where the crafting panel lists it", PLAIN)                       \
    X(S, NAME, station, "A tag of something that must be near, or none", .kind = KIND_TAG) \
    X(S, NAME, beside, "A block that must be near, or nothing", .kind = KIND_BLOCK)        \
    X(S, NAME, tech, "What must have been unlocked, or none", .kind = KIND_TECH)           \
    X(S, NAME, sound, "Sounds when it is made", .kind = KIND_SOUND)
DECLARE_FIELDS(Method, method, METHOD_FIELDS);

enum { INGREDIENT_LIMIT = 6 };

typedef struct {
    Method method;
    VEC(Lot) ingredients;
    Lot output;
} Recipe;
