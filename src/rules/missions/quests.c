#include "rules/missions/quests.h"

static const char *const quest_names[] = {"reach", "clear", "gather", "bring", "told", NULL};

DEFINE_FIELDS(Quest, quest, QUEST_FIELDS, .count = 1, .radius = 4, .marked = true);
