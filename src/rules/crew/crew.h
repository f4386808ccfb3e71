// rules/crew/crew.h: the NPCs who do the jobs that no player takes.
#pragma once
#include "sim/commands.h"

extern const Family crew_family;
