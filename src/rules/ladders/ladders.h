// rules/ladders/ladders.h: a ladder takes whoever climbs it to the next one above or below.
#pragma once
#include "sim/sim.h"

#define LADDER_FIELDS(X, S) \
    X(S, INT, reach, "The most blocks to the next one, up or down", RANGE(1, 16))
DECLARE_COMPONENT(Ladder, ladder, LADDER_FIELDS);

extern const Family ladders_family;

// Where it takes a climber: `way` is 1 for up and -1 for down. Fails if that is nowhere.
bool ladders_find_landing(const Sim *sim, EntityRef entity, int way, Int3 *cell);
