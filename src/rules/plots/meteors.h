// rules/plots/meteors.h: rocks that fly straight ahead, and go off in the first thing they meet.
#pragma once
#include "rules/blasts/blasts.h"

#define METEOR_FIELDS(X, S)                                                            \
    X(S, REAL, speed, "Blocks a second, the way that it faces", RANGE(0.1, 100))       \
    X(S, REAL, range, "Blocks left until it is gone, having missed", RANGE(0, 1000))   \
    X(S, REAL, punch, "The strongest block that it smashes on arrival", RANGE(0, 1e6)) \
    X(S, REAL, radius, "Of its blast", BLAST_RADIUS_RANGE)
DECLARE_COMPONENT(Meteor, meteor, METEOR_FIELDS);

void meteors_step(Sim *sim);
