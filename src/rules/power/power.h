// rules/power/power.h: whether a thing has power. Its machine sets that on power_on and power_off.
#pragma once
#include "sim/sim.h"

#define POWER_FIELDS(X, S) X(S, BOOL, on, "Whether it has power", PLAIN)
DECLARE_COMPONENT(Power, power, POWER_FIELDS);

extern const Family power_family;
