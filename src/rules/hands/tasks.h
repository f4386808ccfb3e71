// rules/hands/tasks.h: the orders that may need a tool and take time, for this folder only.
#pragma once
#include "rules/hands/hands.h"

// Whether the person can get at the entity, or at what they are shut in.
bool hands_reach(const Sim *sim, EntityRef person, EntityRef target, Error *error);

// Does an act or a build at once, or starts the work that it takes.
bool tasks_begin(Sim *sim, EntityRef person, const Order *order, Error *error);
void tasks_step(Sim *sim);
