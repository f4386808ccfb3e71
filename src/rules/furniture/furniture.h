// rules/furniture/furniture.h: what lockers, chairs and vending machines do for their machines.
#pragma once
#include "sim/sim.h"

#define SEATED_FIELDS(X, S) X(S, ENTITY, seat, "What they sit on", PLAIN)
// It goes when they walk off.
DECLARE_COMPONENT(Seated, seated, SEATED_FIELDS);

extern const Family furniture_family;

// How much lower than usual a person's head is.
double furniture_eye_drop(const Sim *sim, EntityRef person);
