// rules/vehicles/dashboard.h: what those aboard a craft are told of it.
#pragma once
#include "rules/vehicles/vehicles.h"

#define DASHBOARD_FIELDS(X, S)                                                 \
    X(S, ENTITY, craft, "The one that they are in", PLAIN)                     \
    X(S, ENTITY, gunner, "Or 0", PLAIN)                                        \
    X(S, INT, charge, "What is left of its battery", PLAIN)                    \
    X(S, INT, breath, "Seconds of air left", PLAIN)                            \
    X(S, INT, loaded, "Torpedoes left", PLAIN)                                 \
    X(S, INT, slots_used, "Of its hold", PLAIN)                                \
    X(S, COUNT, dash_ready, "The tick at which it may dash, or 0", TICK_RANGE) \
    X(S, COUNT, shield_ready, "The same for its shield", TICK_RANGE)           \
    X(S, BOOL, scalded, "Heat is hurting it", PLAIN)                           \
    X(S, BOOL, held, "Something holds it fast", PLAIN)
// It comes in a briefing with the craft's rating, as a `fitting`, and a `stowed` for each item.
DECLARE_FIELDS(Dashboard, dashboard, DASHBOARD_FIELDS);

#define STOWED_FIELDS(X, S)                                     \
    X(S, ENTITY, item, "Something in the hold", PLAIN)          \
    X(S, NAME, archetype, "What it is", .kind = KIND_ARCHETYPE) \
    X(S, INT, amount, "How many", RANGE(0, 1000))
DECLARE_FIELDS(Stowed, stowed, STOWED_FIELDS);

Dashboard dashboard_read(const Sim *sim, EntityRef craft);
void dashboard_brief(const Sim *sim, EntityRef player, Briefing *briefing);
