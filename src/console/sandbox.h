// console/sandbox.h: a Lua state that can do no harm, and that does the same every time.
#pragma once
#include "base/json.h"
#include "base/random.h"

#include <lauxlib.h>

enum { SANDBOX_MEMORY_LIMIT = 64 << 20, SANDBOX_INSTRUCTION_LIMIT = 5000000 };

typedef struct {
    lua_State *lua;
    size_t memory;
    int64_t budget; // instructions left to the call that is running
    Random *random; // the world's stream; NULL while scripts load, which must not touch it
    bool sealed;    // no more globals may be made
} Sandbox;

// It must not move afterwards.
void sandbox_open(Sandbox *sandbox);
void sandbox_close(Sandbox *sandbox);
Sandbox *sandbox_of(lua_State *lua);

// Runs `body`, which is given `context` as light userdata, within the limits. An error has the
// file and the line.
bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *context, Error *error);
// For work that C does on a script's behalf. It raises the error if the budget is spent.
void sandbox_charge(lua_State *lua, int64_t instructions);

// These raise Lua errors. JSON that sandbox_json makes lives until Lua collects what it pushes.
void sandbox_push(lua_State *lua, Json *value);
Json *sandbox_json(lua_State *lua, int index);
// Hands JSON to Lua to release, so that an error cannot leak it. It pushes one value.
Json *sandbox_own(lua_State *lua, Json *value);
