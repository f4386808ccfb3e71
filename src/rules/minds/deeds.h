// rules/minds/deeds.h: what a creature's machine can `do`: notice, attack, carry and leave loot.
#pragma once
#include "rules/minds/minds.h"

extern const ActionType deed_actions[];

// Lands the blow that `attack` began, which may remove any entity.
void deeds_strike(Sim *sim, EntityRef creature);
// Keeps what is carried in its carrier's grip, or lets it fall.
void deeds_carry(Sim *sim, EntityRef load);
// Attacks, if its attack is armed and it is at its target.
void deeds_touch(Sim *sim, EntityRef creature);
