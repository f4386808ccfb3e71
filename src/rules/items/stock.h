// rules/items/stock.h: counts and spends what a holder has, in bags too.
#pragma once
#include "rules/items/items.h"

// Those of an archetype that have exactly these modifiers.
int32_t stock_count(const Sim *sim, EntityRef holder, NameId archetype, const NameList *modifiers);
// Uses up that many of them, or all that there are.
void stock_spend(Sim *sim, EntityRef holder, NameId archetype, const NameList *modifiers,
                 int32_t amount);
