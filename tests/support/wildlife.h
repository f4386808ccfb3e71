// support/wildlife.h: watching creatures in a scenario.
#pragma once
#include "support/meadow.h"

// A player who has joined and stands there, and cannot starve.
int player_at(Scenario *world, const char *name, double x, double y, double z);
const char *doing(const Scenario *world, int entity);
bool exists(const Scenario *world, int entity);
double level_gap(const Scenario *world, int one, int other);
// Moves time on until it is in that state, and fails after `seconds`.
void await_state(Scenario *world, int entity, const char *wanted, int seconds);
