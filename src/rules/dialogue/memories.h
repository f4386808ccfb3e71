// rules/dialogue/memories.h: what has happened in a save that is to happen only once.
#pragma once
#include "sim/sim.h"

#define KEEPSAKE_FIELDS(X, S)                           \
    X(S, TEXT, what, "A choice or a cinematic", SECRET) \
    X(S, ENTITY, whom, "Who it happened to", SECRET)
DECLARE_COMPONENT(Keepsake, keepsake, KEEPSAKE_FIELDS);

// Whether it has happened, in any world, as often as it may.
bool memories_spent(const Sim *sim, const Text *what, Once once, EntityId whom);
void memories_keep(Sim *sim, const Text *what, Once once, EntityId whom);
