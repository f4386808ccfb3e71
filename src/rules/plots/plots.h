// rules/plots/plots.h: incidents, goals and the traitor.
#pragma once
#include "sim/commands.h"

extern const Family plots_family;
