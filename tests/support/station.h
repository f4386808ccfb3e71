// support/station.h: what tests of air, power and fluids ask of a scenario again and again.
#pragma once
#include "support/scenario.h"

double number_at(Json *result, const char *key);
// The sum of an object of amounts, such as "held" or "cells"; or of one name in it.
int64_t sum_at(Json *result, const char *key);
int64_t amount_at(Json *result, const char *key, const char *name);

// `cell` is "X Y Z".
double kpa_at(Scenario *world, const char *cell);
bool is_powered(Scenario *world, int entity);
const char *state_of(Scenario *world, int entity);
// One field of one component.
Json *field_of(Scenario *world, int entity, const char *component, const char *field);
// Returns the number of what it made from "ARCHETYPE X Y Z [JSON]", where ' stands for ".
int spawn(Scenario *world, const char *format, ...) PRINTF_LIKE(2, 3);

// A void with two sealed rooms of 10x10x2 that are full of air, at X 1 to 10 and 12 to 21, Y 1 to 2
// and Z 1 to 10.
Scenario two_rooms(const Content *content);
// A station that starts from the lines of a .pmap that come after its size, which is 40 by 4 by 40.
Scenario scenario_from_map(const char *lines);
