// rules/vehicles/boarding.h: getting in and out of craft, and tenders in and out of their mothers.
#pragma once
#include "rules/vehicles/vehicles.h"

// Blocks between their middles, within which a tender may dock.
#define DOCKING_REACH 5.0

bool boarding_launch(Sim *sim, EntityRef person, EntityRef tender, Error *error);
bool boarding_dock(Sim *sim, EntityRef person, Error *error);
// From any distance. Fails if it has no mother, or she has no room for it or its crew.
bool boarding_take_in(Sim *sim, EntityRef tender, Error *error);
// Onto the nearest dry footing, or else onto the deck.
bool boarding_step_out(Sim *sim, EntityRef person, Error *error);
bool boarding_yield(Sim *sim, EntityRef person, Error *error);
// Gives a craft to each player who is on foot in a submerged world.
void boarding_rescue(Sim *sim);

// Machines' actions, for the craft itself.
void boarding_board(Sim *sim, EntityRef craft, EntityRef actor);
void boarding_unload(Sim *sim, EntityRef craft, EntityRef actor);
bool boarding_has_cargo(const Sim *sim, EntityRef craft, EntityRef actor);
