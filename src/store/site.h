// store/site.h: building a map on a land. The chunks become the world's own, so the land itself is
// as it was.
#pragma once
#include "rules/travel/travel.h"
#include "store/map.h"

// Near the spawn, its lowest layer takes the place of the ground and is propped up where that falls
// away, and all above that is cleared. Anywhere else, each of its columns takes the place of the
// land's from its lowest block upwards. On a shore it is turned so that its south end is out at
// sea, with only its blocks and the cells and yaws of its things; a land with no sea goes without.
bool site_build(Sim *sim, const Map *map, const Landing *landing, Error *error);
