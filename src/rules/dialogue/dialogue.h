// rules/dialogue/dialogue.h: talk with choices.
#pragma once
#include "sim/commands.h"

extern const Family dialogue_family;
