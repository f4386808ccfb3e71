// homestead.h: the house and the creatures that the planet's frame rates are measured with.
#pragma once
#include "sim/sim.h"

enum { HOMESTEAD_PIECES = 500 };

// A house of at least that many pieces, whose front is 15 blocks north of a cell.
bool homestead_build(Sim *sim, Int3 cell, Error *error);
// Wild creatures on every side of that cell.
bool homestead_stock(Sim *sim, Int3 cell, Error *error);
