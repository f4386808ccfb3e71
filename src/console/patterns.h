// console/patterns.h: makes Lua's pattern matching pay from a sandbox's budget.
#pragma once
#include "console/sandbox.h"

// Puts a guard before string.find, match, gmatch and gsub.
void patterns_guard(lua_State *lua);
