// rules/learning/trails.h: the way that a pupil is shown to what their lesson is about.
#pragma once
#include "sim/sim.h"

// The faces through which the first steps lead from the person's cell, as far as they stay level.
// It is empty once they are there, and if there is no way.
CountList trails_find(Sim *sim, EntityRef person, EntityRef target);
