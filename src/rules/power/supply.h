// rules/power/supply.h: the parts of the power family, for this folder only.
#pragma once
#include "rules/power/power.h"

// Power is shared out afresh five times a second, so there is nothing to keep in step with edits.
enum { TICKS_PER_ROUND = 6, ROUNDS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_ROUND };

void supply_round(Sim *sim);
// Gives areas with no controller a supply of their own, and sizes and fills the others' batteries.
void supply_begin(Sim *sim);
void supply_destroy(Sim *sim);

// In gravity.c. `leaving` is a generator that no longer counts, or 0.
void gravity_update(Sim *sim, EntityId leaving);
