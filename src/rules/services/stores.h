// rules/services/stores.h: what keeps a stock, as a fridge does inside and a counter on its top.
// The functions that take an actor are conditions and actions for machines.
#pragma once
#include "rules/items/items.h"

#define STOCKIST_FIELDS(X, S)                                                                    \
    X(S, NAMES, accepts, "Tags of what people may stock it with", .kind = KIND_TAG)              \
    X(S, NAMES, goods, "What the action `restock` adds one of", .kind = KIND_ARCHETYPE)          \
    X(S, INT, most, "How many of one kind it keeps", RANGE(1, 1000))                             \
    X(S, NAME, ware, "What cargo orders when it runs low, or none", .kind = KIND_WARE)           \
    X(S, COUNT, awaiting, "The tick before which that is not ordered again", TICK_RANGE, SECRET) \
    X(S, NAME, supplies, "The station of the recipes that it is for, or none", .kind = KIND_TAG)
// It needs a container.
DECLARE_COMPONENT(Stockist, stockist, STOCKIST_FIELDS);

#define TRAY_FIELDS(X, S) \
    X(S, NAMES, accepts, "Tags of what people may lay out on it", .kind = KIND_TAG)
// Its top has four places for items.
DECLARE_COMPONENT(Tray, tray, TRAY_FIELDS);

// Whether it has under half of what it keeps of one of its goods, or too little for any
// recipe that it supplies.
bool stores_run_low(const Sim *sim, EntityRef store);
// Fails if all its places are taken.
bool stores_find_place(const Sim *sim, EntityRef tray, Vec3 *place);

bool stores_are_short(const Sim *sim, EntityRef store, EntityRef actor);
void stores_restock(Sim *sim, EntityRef store, EntityRef actor);
bool stores_want_theirs(const Sim *sim, EntityRef store, EntityRef actor);
void stores_take_theirs(Sim *sim, EntityRef store, EntityRef actor);
bool stores_have_food(const Sim *sim, EntityRef store, EntityRef actor);
bool stores_have_drink(const Sim *sim, EntityRef store, EntityRef actor);
void stores_vend_food(Sim *sim, EntityRef store, EntityRef actor);
void stores_vend_drink(Sim *sim, EntityRef store, EntityRef actor);
void stores_vend_each(Sim *sim, EntityRef store, EntityRef actor);
void stores_vend_all(Sim *sim, EntityRef store, EntityRef actor);
bool stores_can_lay_out(const Sim *sim, EntityRef tray, EntityRef actor);
void stores_lay_out(Sim *sim, EntityRef tray, EntityRef actor);
