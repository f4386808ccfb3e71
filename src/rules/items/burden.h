// rules/items/burden.h: items of which a person carries only a few, in bags or not.
#pragma once
#include "rules/items/items.h"

#define BURDEN_FIELDS(X, S) \
    X(S, INT, most, "How many of its archetype one person can carry", RANGE(1, 1000))
DECLARE_COMPONENT(Burden, burden, BURDEN_FIELDS);

// How many more of an archetype may go into a holder, if that is a person or is carried by one.
int32_t burden_room(const Sim *sim, EntityRef holder, NameId archetype);
// Whether the item, with all that is in it, may go there. The message is for the player.
bool burden_allows(const Sim *sim, EntityRef holder, EntityRef item, Error *error);
