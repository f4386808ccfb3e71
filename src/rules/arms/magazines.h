// rules/arms/magazines.h: how rounds get into guns, from spares and by charging.
#pragma once
#include "rules/arms/arms.h"

#define REGAINING_FIELDS(X, S) X(S, INT, ticks, "Since its last round", RANGE(0, 1e6), SECRET)
// A magazine that fills by itself has one until it is full.
DECLARE_COMPONENT(Regaining, regaining, REGAINING_FIELDS);

// It must hold that many. A spare that this empties is removed, unless it can be filled again.
void magazines_take(Sim *sim, EntityRef item, int32_t rounds);
// Fills the gun as far as the spares that the person carries allow.
void magazines_load(Sim *sim, EntityRef person, EntityRef gun);
// Starts it filling by itself, if it is of that kind and has room.
void magazines_wake(Sim *sim, EntityRef item);
void magazines_step(Sim *sim);

// The condition `drained` and the action `recharge`, which are about what the actor holds.
bool magazines_drained(const Sim *sim, EntityRef entity, EntityRef actor);
void magazines_recharge(Sim *sim, EntityRef entity, EntityRef actor);
