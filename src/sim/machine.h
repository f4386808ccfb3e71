// sim/machine.h: runs the state machines that content defines.
// An event fires one rule: the first whose conditions hold, looking in the current state of each
// region in turn, and then among the machine's own.
#pragma once
#include "sim/sim.h"

// Enters the states that the entity names, and the first one of every other region, in silence.
void machine_start(Sim *sim, EntityRef entity);
// `actor` is who did it, or 0. What comes of it may remove the entity.
void machine_send(Sim *sim, EntityRef entity, NameId event, EntityId actor);
// The same for an event that the code itself knows by name. Returns whether the machine knows it.
bool machine_tell(Sim *sim, EntityRef entity, const char *event);
void machine_tell_by(Sim *sim, EntityRef entity, const char *event, EntityId actor);
// These two are for a rule that is not of the entity's own machine, such as a dialogue's. Its `to`
// is ignored, and the entity need have no machine.
bool machine_allows(const Sim *sim, EntityRef entity, EntityRef actor, const Rule *rule);
void machine_perform(Sim *sim, EntityRef entity, const Rule *rule, EntityId actor);
// Applies its `show` rules, after a field that they may look at was written.
void machine_show(Sim *sim, EntityRef entity);
// By its archetype, or by a state that it is in.
bool machine_has_tag(const Sim *sim, EntityRef entity, NameId tag);
// The same for a tag that the code itself knows by name. The entity need not exist.
bool machine_is(const Sim *sim, EntityRef entity, const char *tag);
// The rule that the event would fire now, or NULL.
const Rule *machine_rule(const Sim *sim, EntityRef entity, NameId event, EntityRef actor);
// Whether any state of its machine has a rule for the event.
bool machine_knows(const Sim *sim, EntityRef entity, NameId event);
// The state of its first region, or NULL if it has no machine.
const State *machine_current(const Sim *sim, EntityRef entity);
// Appends the notes of its states, with commas between them.
void machine_notes(const Sim *sim, EntityRef entity, Buffer *out);
// Fills `rules` with those that some event would fire now and that have a label. Returns how many.
size_t machine_choices(const Sim *sim, EntityRef entity, EntityRef actor, const Rule **rules,
                       size_t room);
void machines_step(Sim *sim);
