// rules/plots/wrecking.h: takes a cell out of the station.
#pragma once
#include "sim/sim.h"

// The strength of the strongest of its block, its panes and its pieces, or 0 if it has none.
double wreck_strength(const Sim *sim, Int3 cell);
// Removes all of those.
void wreck_all_in(Sim *sim, Int3 cell);
