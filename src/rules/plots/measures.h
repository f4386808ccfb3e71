// rules/plots/measures.h: what goals count.
#pragma once
#include "rules/plots/objectives.h"

// Brings the objective's `reached` and `whole` up to date.
void measure_take(Sim *sim, const Goal *goal, Objective *objective);

static inline bool measure_is_percent(Measure measure) {
    return measure >= MEASURE_ALIVE && measure <= MEASURE_POWER;
}
