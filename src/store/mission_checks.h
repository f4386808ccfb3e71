// store/mission_checks.h: the checks of goals, routes and caves, for map_checks.c, and what they
// share with story_checks.c. These ask what is there at the start, and those what may ever be.
#pragma once
#include "rules/missions/quests.h"
#include "store/map_checks.h"

// For both, `sim` has just been started from a map.
void mission_check_map(Sim *sim, Flaws *flaws);
void caves_check_map(Sim *sim, Int3 size, Flaws *flaws);

// Players bring their bodies with them, and may bring any craft.
bool mission_visitors_have(const Sim *sim, NameId tag);
bool mission_wants(const Quest *quest, const Sim *sim, EntityRef entity);
void mission_add_flaw(const Sim *sim, Flaws *flaws, FlawKind kind, EntityRef entity,
                      const char *trouble);
