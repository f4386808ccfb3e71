// content/ware.h: something that cargo buys or sells.
#pragma once
#include "content/content.h"

enum { PRICE_LIMIT = 1000000 };

#define WARE_FIELDS(X, S)                                                                \
    X(S, TEXT, title, "What players are shown", PLAIN)                                   \
    X(S, TEXT, category, "Where the cargo console lists it", PLAIN)                      \
    X(S, NAMES, goods, "The items that come in its crate", .kind = KIND_ARCHETYPE)       \
    X(S, INT, amount, "How many of each", RANGE(1, 1000))                                \
    X(S, INT, price, "The credits that a crate costs", RANGE(0, PRICE_LIMIT))            \
    X(S, REAL, seconds, "How long it takes to come", RANGE(0, 3600))                     \
    X(S, NAMES, sells, "Instead of goods: tags of what the pad sells", .kind = KIND_TAG) \
    X(S, INT, pays, "The credits that one of those brings", RANGE(0, PRICE_LIMIT))
DECLARE_FIELDS(Ware, ware, WARE_FIELDS);

bool ware_check(const Content *content, NameId id, Error *error);
// The most that any ware pays for one of an archetype, or 0.
int32_t ware_value(const Content *content, NameId archetype);

static inline bool archetype_has_any_tag(const Archetype *archetype, const NameList *tags) {
    bool any = false;
    for (uint32_t i = 0; !any && i < tags->count; i++)
        any = archetype_has_tag(archetype, tags->items[i]);
    return any;
}
