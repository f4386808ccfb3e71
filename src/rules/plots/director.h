// rules/plots/director.h: decides when the next incident comes, and draws which it is.
#pragma once
#include "rules/shift/shift.h"

#define DIRECTOR_FIELDS(X, S)                                                                    \
    X(S, INT, gap, "The mean seconds between incidents in a round", RANGE(1, 1e6))               \
    X(S, INT, gentle_gap, "The same in the persistent mode, with a player there", RANGE(1, 1e6)) \
    X(S, REAL, spread, "How far a gap strays from that, as a share", RANGE(0, 1))                \
    X(S, INT, usual_length, "A round of fewer seconds than this is paced faster", RANGE(1, 1e6)) \
    X(S, INT, wait, "Seconds until the next one, or 0 before that is drawn", RANGE(0, 2e6))      \
    X(S, NAME, last, "The one before, which is not drawn twice running", .kind = KIND_INCIDENT)  \
    X(S, NAMES, spent, "Those that come only once, and have", .kind = KIND_INCIDENT)
DECLARE_COMPONENT(Director, director, DIRECTOR_FIELDS);

// Once a second, for the entity that has the component.
void director_step(Sim *sim, EntityRef plot, Shift shift);
