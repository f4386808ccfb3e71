// rules/hands/holding.h: finds what someone carries by its tag, and gets it into their hand by the
// orders that a player would give.
#pragma once
#include "rules/hands/hands.h"

// The first, in bags too. Its slot is NULL if there is none.
EntityRef holding_find(const Sim *sim, EntityId holder, NameId tag);
// The largest stack of them instead; and how many there are in all.
EntityRef holding_find_most(const Sim *sim, EntityId holder, NameId tag);
int32_t holding_count(const Sim *sim, EntityId holder, NameId tag);
bool holding_take_up(Sim *sim, EntityRef person, EntityRef item, Error *error);
