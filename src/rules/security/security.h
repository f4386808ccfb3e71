// rules/security/security.h: crimes, and what is done about them.
#pragma once
#include "sim/commands.h"

extern const Family security_family;
