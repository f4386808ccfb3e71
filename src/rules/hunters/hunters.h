// rules/hunters/hunters.h: creatures that fight in open water.
#pragma once
#include "sim/commands.h"

extern const Family hunters_family;
