// content/tech.h: a node of the tech tree. It unlocks the recipes that name it.
#pragma once
#include "content/science.h"

#define TECH_FIELDS(X, S)                                                                   \
    X(S, TEXT, title, "What players are shown", PLAIN)                                      \
    X(S, TEXT, about, "What it is good for", PLAIN)                                         \
    X(S, NAMES, needs, "What must be unlocked first; it is drawn beside the first of them", \
      .kind = KIND_TECH)                                                                    \
    X(S, AMOUNTS, cost, "In points", POINTS_UP_TO(1e9))
DECLARE_FIELDS(Tech, tech, TECH_FIELDS);

// A bit for each fits in a CountList.
enum { TECH_LIMIT = 64 * NAME_LIST_LIMIT };

bool tech_check(const Content *content, NameId id, Error *error);
// The next recipe that it unlocks after `recipe`, which may be 0; or 0.
NameId tech_next_recipe(const Content *content, NameId tech, NameId recipe);
