// rules/vehicles/upkeep.h: what a craft uses up and suffers while someone is aboard.
#pragma once
#include "rules/vehicles/vehicles.h"

// Seconds from one use to the next; the shield's begin when it falls.
#define DASH_SECONDS 3.0
#define SHIELD_SECONDS 10.0

// Only a craft with someone in it has this, and the others cost nothing.
extern const FieldTable crewed_fields;

// Brings its helm and its hull up to date with its crew, fittings and state. It may be no craft.
void upkeep_review(Sim *sim, EntityRef craft);
void upkeep_step(Sim *sim, EntityRef craft);
double upkeep_charge(const Sim *sim, EntityRef craft);
// Takes that much charge, unless it would be the last.
bool upkeep_spend(Sim *sim, EntityRef craft, double charge);
// The damage a second of the hot boxes that it is in.
double upkeep_heat(const Sim *sim, EntityRef craft);
