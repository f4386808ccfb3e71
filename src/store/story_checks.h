// store/story_checks.h: finds what a map, its mission and the cinematics played in it ask of each
// other and do not get: lines, wiring channels, tags, a quest and a spawn point.
#pragma once
#include "store/map.h"

// `id` is the map's name in its content. It appends a line for each, with the file that asks.
void story_check_map(const Map *map, NameId id, Strings *mistakes);
// The same for missions that have no map at all.
void story_check_missions(const Content *content, Strings *mistakes);
