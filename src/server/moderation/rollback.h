// server/moderation/rollback.h: takes back what one player built and destroyed in these worlds.
#pragma once
#include "server/moderation/journal.h"
#include "sim/sim.h"

// Of a player's changes, one rollback looks at the latest so many.
enum { ROLLBACK_LIMIT = 20000 };
// The game waits for fewer than so many to be read.
enum { ROLLBACK_AT_ONCE = 1000 };

typedef struct {
    LogSearch search; // the player's key and the span of time
    bool applies;
    ChangeReading *reading; // while a large one is under way
} Rollback;

// The result gets the counts, which are those that it would have if `applies` is false. A large one
// gets none yet, and is left with a `reading`.
bool rollback_start(Rollback *rollback, Sim *any, Journal *journal, Json *result, Error *error);
// Ends one whose reading is done.
bool rollback_finish(Rollback *rollback, Sim *any, Journal *journal, Json *result, Error *error);
