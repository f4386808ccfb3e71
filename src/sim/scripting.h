// sim/scripting.h: how a world's scripts take part in it. What they do follows from commands and
// ticks alone, so it is not recorded, and all that they remember is in entities.
#pragma once
#include "sim/commands.h"

typedef struct ScriptHost {
    Observer observer;
    // Gives a world a host like this one, with the scripts of its own content.
    bool (*attach)(Sim *sim, Error *error);
    // Runs the handlers of what has happened, once a command or a tick is complete.
    void (*settle)(struct ScriptHost *self, bool ticked);
    // Runs a verb of a pack.
    bool (*call)(struct ScriptHost *self, Slice verb, EntityId caller, Slice words, Error *error);
    void (*destroy)(struct ScriptHost *self);
} ScriptHost;

#define CALL_FIELDS(X, S)                                       \
    X(S, SLICE, verb, "A verb of a pack", PLAIN)                \
    X(S, ENTITY, caller, "The player who used it, or 0", PLAIN) \
    X(S, SLICE, words, "The rest of the line", PLAIN)
DECLARE_COMMAND(Call, call, CALL_FIELDS);

#define MEMO_FIELDS(X, S)                             \
    X(S, TEXT, key, "The pack, and its name", SECRET) \
    X(S, TEXT, value, "As JSON", SECRET)
// One entry of the world's saved table.
DECLARE_COMPONENT(Memo, memo, MEMO_FIELDS);

#define ALARM_FIELDS(X, S)                                       \
    X(S, TEXT, key, "The pack, and its timer", SECRET)           \
    X(S, COUNT, due, "The tick it goes off", TICK_RANGE, SECRET) \
    X(S, ENTITY, subject, "What it is about, or 0", SECRET)
DECLARE_COMPONENT(Alarm, alarm, ALARM_FIELDS);

#define OUTAGE_FIELDS(X, S)                 \
    X(S, TEXT, pack, "Whose it is", SECRET) \
    X(S, INT, handler, "Which, in the order that they were added", RANGE(0, 1e9), SECRET)
// A handler that is off for an error. It is state, so that a recording's snapshots have it.
DECLARE_COMPONENT(Outage, outage, OUTAGE_FIELDS);

// For when its packs have been loaded afresh, and before their scripts are attached.
void scripting_end_outages(Sim *sim);
