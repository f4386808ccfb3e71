// content/experiment.h: what can be learnt from a sample.
#pragma once
#include "content/science.h"

#define EXPERIMENT_FIELDS(X, S)                                                   \
    X(S, TEXT, title, "What its report is called", PLAIN)                         \
    X(S, NAME, sample, "A tag of the item that it uses up", .kind = KIND_TAG)     \
    X(S, AMOUNTS, points, "The most that one report yields", POINTS_UP_TO(1e6))   \
    X(S, INT, seconds, "Of work at a desk, for all of those", RANGE(1, 1e6))      \
    X(S, AMOUNTS, trace, "The most that it yields after that", POINTS_UP_TO(1e6)) \
    X(S, INT, trace_seconds, "Of further work, for all of those", RANGE(1, 1e6))
DECLARE_FIELDS(Experiment, experiment, EXPERIMENT_FIELDS);

bool experiment_check(const Content *content, NameId id, Error *error);
// The one for an archetype's own tag before that for its parent's; or 0.
NameId experiment_on(const Content *content, NameId archetype);
// All that a report is worth after that many seconds of work.
Amounts experiment_yield(const Experiment *experiment, int32_t seconds);
// The seconds after which a report yields no more.
int32_t experiment_length(const Experiment *experiment);
