#include "rules/missions/missions.h"

const Family missions_family = {.components = (const FieldTable *const[]){&quest_fields, NULL}};
