// console/script_pack.h: the scripts of one pack, for scripts.c and script_api.c only.
#pragma once
#include "console/sandbox.h"
#include "sim/scripting.h"

typedef enum { HANDLER_EVENT, HANDLER_MACHINE, HANDLER_TIMER, HANDLER_VERB } HandlerKind;

typedef struct {
    HandlerKind kind;
    char *name, *summary; // of its event, timer or verb
    char *place;          // the file and line that added it
    NameId tag, event;    // of a machine's
    bool for_players, off;
    int function; // in the registry
} Handler;

typedef struct {
    Sandbox sandbox; // first, so that the one leads to the other
    Sim *sim;
    const char *name;
    VEC(Handler) handlers;
    Table memos; // the key of a name -> its entity
} ScriptPack;

// The events that perigee.on knows, ending with NULL.
extern const FieldTable *const script_events[];

// Makes the global `perigee`. It takes the pack as light userdata.
int script_api_open(lua_State *lua);

// A function of the table `perigee` that is not a console verb. Types are the Lua language
// server's.
typedef struct {
    const char *name;
    lua_CFunction run;
    const char *parameters, *result, *summary;
} ScriptFunction;
// Ends with one that has no name.
extern const ScriptFunction script_functions[];
