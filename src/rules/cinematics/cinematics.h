// rules/cinematics/cinematics.h: scenes that are played to those who set them off.
#pragma once
#include "sim/commands.h"

extern const Family cinematics_family;
