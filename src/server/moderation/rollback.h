// server/moderation/rollback.h: takes back what one player built and destroyed in these worlds.
#pragma once
#include "server/moderation/journal.h"
#include "sim/sim.h"

// Of a player's changes, one rollback looks at the latest so many.
enum { ROLLBACK_LIMIT = 20000 };

// `search` has the player's key and the span of time. The result gets the counts, which are those
// that it would have if `applies` is false.
bool rollback_run(Sim *any, Journal *journal, LogSearch search, bool applies, Json *result,
                  Error *error);
