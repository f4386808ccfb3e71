// rules/minds/wander.h: the simplest mind. It walks on, and turns when it bumps into something.
#pragma once
#include "sim/sim.h"

extern const Family wander_family;
