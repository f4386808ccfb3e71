// rules/ladders/ladders.h: a ladder takes whoever climbs it to the next one above or below.
#pragma once
#include "sim/sim.h"

#define LADDER_FIELDS(X, S) \
    X(S, INT, reach, "The most blocks to the next one, up or down", RANGE(1, 16))
DECLARE_COMPONENT(Ladder, ladder, LADDER_FIELDS);

extern const Family ladders_family;
