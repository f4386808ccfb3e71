// server/moderation/journal_file.h: what the journal's writer and its searches share.
#pragma once
#include "base/workers.h"
#include "server/moderation/journal.h"

#include <sqlite3.h>

// The word index has a tag for each square of this many blocks, numbered from a corner of the
// world.
enum { SQUARE_BITS = 4, SQUARE_ORIGIN = 1 << 27, KEY_TAG_DIGITS = 16 };

// It has one for each window of this many entries too. Asked for words that never meet, the index
// looks on past any bound on the entries' numbers, but not past the end of a tag.
enum { WINDOW_BITS = 18 };

struct Journal {
    char *path;
    sqlite3 *database;
    Workers *writer;
    JournalCaps caps;
    Buffer waiting;
    uint64_t lost; // entries that there was no room for, since that was last said
    bool complained;
    // Only the writer touches these while it is busy.
    Buffer batch;
    JournalCaps batch_caps;
    bool failed;
    Error error;
};

bool journal_flush(Journal *journal, Error *error);
bool journal_failed(const Journal *journal, Error *error);
// NULL if it failed. Binding to, stepping or finalising NULL does no harm.
sqlite3_stmt *journal_prepare(const Journal *journal, const char *sql, Error *error);
// Steps a statement once, with these two for ?1 and ?2. `answer` is 0 if there is no row.
bool journal_ask(const Journal *journal, const char *sql, int64_t first, int64_t second,
                 int64_t *answer, Error *error);

// An empty one is NULL.
static inline void journal_bind(sqlite3_stmt *statement, int index, Slice text) {
    sqlite3_bind_text64(statement, index, text.size ? text.bytes : NULL, text.size, SQLITE_STATIC,
                        SQLITE_UTF8);
}
