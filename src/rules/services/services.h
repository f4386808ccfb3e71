// rules/services/services.h: cargo, the garden, the kitchen and ID cards.
#pragma once
#include "sim/commands.h"

extern const Family services_family;
