// store/renewal.h: the next round's worlds, and how they take the place of the last one's.
#pragma once
#include "sim/worlds.h"
#include "store/map.h"

// New worlds of the same kinds and names as those of `first`, from the next seed, with its players
// in their lobby. The first starts as `map`, or as its kind's if that is NULL. Each stands alone.
// If it fails, there are none.
bool renewal_make(const Sim *first, Map *map, Sims *fresh, Error *error);
