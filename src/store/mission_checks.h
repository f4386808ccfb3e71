// store/mission_checks.h: the checks of goals, routes and caves, for map_checks.c.
#pragma once
#include "store/map_checks.h"

// `sim` has just been started from a map of that size.
void mission_check_map(Sim *sim, Int3 size, Flaws *flaws);
