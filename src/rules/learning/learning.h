// rules/learning/learning.h: the tutorial.
#pragma once
#include "sim/commands.h"

extern const Family learning_family;
