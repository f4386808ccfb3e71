// rules/shift/evacuation.h: the call, the countdown, and who gets away.
#pragma once
#include "rules/shift/shift.h"

// It was alive and aboard when the shuttle left.
extern const FieldTable escaped_fields;
// A place in a cabin for NPCs to go to, while the evacuation lasts.
extern const FieldTable muster_fields;
// Somebody in a crowded cabin, who stops nobody else until they leave it.
extern const FieldTable squeezed_fields;

extern const ConditionType evacuation_conditions[];
extern const ActionType evacuation_actions[];

void evacuation_call(Sim *sim);
void evacuation_recall(Sim *sim);
void evacuation_step(Sim *sim);
// Marks those who are aboard.
void evacuation_leave(Sim *sim);
