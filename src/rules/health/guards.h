// rules/health/guards.h: shells and force fields, which change what a wound does.
#pragma once
#include "rules/health/health.h"

#define GUARD_FIELDS(X, S)                                                              \
    X(S, REAL, takes, "The share of a wound that it takes: 0 is none, and 2 is double", \
      RANGE(0, 100))                                                                    \
    X(S, BOOL, soft_back, "An attacker behind it does the whole wound", PLAIN)          \
    X(S, BOOL, soft_top, "So does one above it", PLAIN)                                 \
    X(S, NAME, sound, "Of a wound that it stops most of", .kind = KIND_SOUND)
// With a soft side, it is no help against a wound that is nobody's doing.
DECLARE_COMPONENT(Guard, guard, GUARD_FIELDS);

// The damage that gets past the entity's guard, if it has one.
double guards_let_through(Sim *sim, EntityRef entity, const Wound *wound);
