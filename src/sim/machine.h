// sim/machine.h: runs the state machines that content defines.
#pragma once
#include "sim/sim.h"

// Enters the state that the entity names, or else its machine's first one.
void machine_start(Sim *sim, EntityRef entity);
// Returns whether a rule fired.
bool machine_send(Sim *sim, EntityRef entity, NameId event);
// Whether sending the event now would fire a rule.
bool machine_answers(const Sim *sim, EntityRef entity, NameId event);
// Whether any state of its machine has a rule for the event.
bool machine_knows(const Sim *sim, EntityRef entity, NameId event);
// NULL if it has no machine.
const State *machine_current(const Sim *sim, EntityRef entity);
void machines_step(Sim *sim);
