// rules/medicine/medicine.h: treating the hurt.
#pragma once
#include "sim/commands.h"

extern const Family medicine_family;
