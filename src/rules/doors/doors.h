// rules/doors/doors.h: a door turns to fit the walls beside it. How it opens is its machine's
// affair.
#pragma once
#include "sim/sim.h"

extern const Family doors_family;
