// rules/missions/missions.h: missions.
#pragma once
#include "rules/missions/quests.h"

extern const Family missions_family;
