// rules/ghosts/ghosts.h: the dead, who watch.
#pragma once
#include "sim/commands.h"

extern const Family ghosts_family;
