// rules/vehicles/vehicles.h: craft that people ride in and steer.
#pragma once
#include "sim/commands.h"

extern const Family vehicles_family;
