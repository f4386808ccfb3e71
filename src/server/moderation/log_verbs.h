// server/moderation/log_verbs.h: searching the log, and rolling back by it.
#pragma once
#include "console/verbs.h"
#include "server/moderation/rollback.h"
#include "server/server.h"

extern const Verb log_verbs[];

// The latest that was too large to answer at once. All zeros is none.
typedef struct {
    Rollback rollback;
    Fingerprint asker; // empty for the terminal
    Json *result;      // once it has ended
} LargeRollback;

LargeRollback *chronicle_rollback(const Server *server);
// Ends it if it has been read, and tells whoever asked.
void large_rollback_update(LargeRollback *large, Server *server);
// One that is still being read is done first, since it was promised.
void large_rollback_end(LargeRollback *large, Server *server);
