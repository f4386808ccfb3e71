// rules/repairs/repairs.h: what engineers have to mend.
#pragma once
#include "sim/commands.h"

extern const Family repairs_family;
