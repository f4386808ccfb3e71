// rules/plots/plots.h: incidents, goals and the traitor, from when work begins until the summary.
#pragma once
#include "base/random.h"
#include "sim/commands.h"

#define PLOT_FIELDS(X, S)                                                   \
    X(S, INT, goals, "How many are drawn for a round's crew", RANGE(0, 12)) \
    X(S, COUNT, began, "The tick at which its shift began", TICK_RANGE)     \
    X(S, BOOL, endless, "That shift is the persistent mode's", PLAIN)       \
    X(S, BOOL, over, "Its goals have been measured for the last time", PLAIN)
// A shift has one entity with it, of the archetype notes/plot, which no player is told of. That is
// also its `director`, and knows its `traitor`.
DECLARE_COMPONENT(Plot, plot, PLOT_FIELDS);

// For secret draws. It takes nothing from the world's stream, so nothing that is seen depends on
// them.
static inline Random plots_secret_stream(const Sim *sim) {
    return random_mix(~sim->state.random + sim->state.tick);
}

extern const Family plots_family;
