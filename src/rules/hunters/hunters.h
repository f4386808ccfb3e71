// rules/hunters/hunters.h: what makes a creature a foe: routes, shots, warheads, followers, and the
// signs by which players read it.
#pragma once
#include "sim/commands.h"

#define PATROL_FIELDS(X, S)                                                                        \
    X(S, TEXT, route, "The name of a line that it goes round; none keeps it at its spot", PLAIN)   \
    X(S, INT, leg, "The point that it makes for, from 1; 0 before it has set out", RANGE(0, 1000), \
      SECRET)
// It moves `steer.spot` from one point to the next, so `go` follows the route.
DECLARE_COMPONENT(Patrol, patrol, PATROL_FIELDS);

#define BOSS_FIELDS(X, S)                                                         \
    X(S, INT, phases, "How many parts its health bar has", RANGE(1, 8))           \
    X(S, INT, phase, "Which it is in, from 1; at 0 no bar is shown", RANGE(0, 8)) \
    X(S, TEXT, hint, "A line under the bar", PLAIN)
DECLARE_COMPONENT(Boss, boss, BOSS_FIELDS);

#define SEARCHLIGHT_FIELDS(X, S)                                                        \
    X(S, REAL, length, "Of the beam that is drawn ahead of it; 0 is off", RANGE(0, 48)) \
    X(S, REAL, cone, "Degrees from its middle to its edge", RANGE(0, 60))               \
    X(S, INT3, color, "Red, green and blue", RANGE(0, 255))
DECLARE_COMPONENT(Searchlight, searchlight, SEARCHLIGHT_FIELDS);

#define MENACE_FIELDS(X, S) X(S, ENTITY, entity, "What is about to attack", PLAIN)
// News of the action `warn`.
DECLARE_FIELDS(Menace, menace, MENACE_FIELDS);

extern const Family hunters_family;
