// rules/arms/arms.h: guns, projectiles and restraints.
#pragma once
#include "sim/commands.h"

extern const Family arms_family;
