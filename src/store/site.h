// store/site.h: building a map on a land, in a good place near its spawn.
#pragma once
#include "store/map.h"

// Its lowest layer takes the place of the ground and is propped up where that falls away. All above
// that is cleared. The chunks become the world's own, so the land itself is as it was.
bool site_build(Sim *sim, const Map *map, Error *error);
