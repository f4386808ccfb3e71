// support/crew.h: what tests of NPCs ask of a scenario.
#pragma once
#include "support/station.h"

// `cell` is "X Y Z".
int hire(Scenario *world, const char *job, const char *cell);
const char *errand_of(Scenario *world, int npc);
bool has_component(const Scenario *world, int entity, const FieldTable *table);

// Ticks until the condition holds, and fails if it has not within that many seconds.
#define WITHIN(world, seconds, condition)                                                   \
    for (int ticks_left = (seconds)*TICKS_PER_SECOND; !(condition); sim_tick((world)->sim)) \
        if (!ticks_left--)                                                                  \
    test_fail("never came about: " #condition, __FILE__, __LINE__)
