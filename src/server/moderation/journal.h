// server/moderation/journal.h: the log's file, an SQLite database that holds names and not numbers.
// The tick only copies entries, and a thread writes them in batches.
#pragma once
#include "base/fields.h"

typedef enum {
    ENTRY_CHAT,
    ENTRY_ATTACK,
    ENTRY_DEATH,
    ENTRY_CHANGE,
    ENTRY_USE,
    ENTRY_BLAST,
    ENTRY_JOIN,
    ENTRY_LEAVE,
    ENTRY_STAFF,
    ENTRY_CALL,
    ENTRY_VOTE,
} EntryKind;
extern const char *const entry_kind_names[];

#define ENTRY_FIELDS(X, S)                                                                        \
    X(S, CHOICE, kind, "An EntryKind", .choices = entry_kind_names)                               \
    X(S, COUNT, number, "Its place in the log, once it is written", PLAIN)                        \
    X(S, COUNT, time, "Seconds since 1970, or 0 for now", PLAIN)                                  \
    X(S, SLICE, name, "Who did it", PLAIN)                                                        \
    X(S, SLICE, key, "Theirs, if they are a player", PLAIN)                                       \
    X(S, SLICE, victim, "The key of the player whom it was done to, if any", PLAIN)               \
    X(S, SLICE, world, "Nothing if it happened nowhere", PLAIN)                                   \
    X(S, INT3, cell, "Where in that", PLAIN)                                                      \
    X(S, SLICE, text, "What, in words", PLAIN)                                                    \
    X(S, SLICE, part, "Of the cell, if a rollback needs it: as in undoing.h, or as below", PLAIN) \
    X(S, COUNT, seed, "The world's, which tells one round from another", PLAIN)                   \
    X(S, SLICE, was, "The part's state before, or the archetype of a fixture that went", PLAIN)   \
    X(S, SLICE, now, "The same, after", PLAIN)                                                    \
    X(S, ENTITY, entity, "The fixture", PLAIN)                                                    \
    X(S, SLICE, blueprint, "Of one that went", PLAIN)                                             \
    X(S, SLICE, stock, "JSON: the items that it made and used up, by name", PLAIN)                \
    X(S, BOOL, overtaken, "Another player has changed the same thing since", PLAIN)
DECLARE_FIELDS(Entry, entry, ENTRY_FIELDS);

// The parts of a fixture that came or went, and of work on one that made or used up items.
#define PART_FIXTURE "fixture"
#define PART_WORK "work"

typedef struct {
    int32_t days, megabytes; // past either, the oldest entries go
} JournalCaps;

typedef struct Journal Journal;

// A file that is not a log, or is a newer one, is refused and left as it was.
Journal *journal_open(const char *path, JournalCaps caps, Error *error);
// Writes what is waiting first.
void journal_close(Journal *journal);
void journal_set_caps(Journal *journal, JournalCaps caps);

void journal_add(Journal *journal, Entry entry);
// No rollback will list that change again.
void journal_mark_undone(Journal *journal, uint64_t number);
// Keeps a text under a number, for the next run of the server. An empty one forgets it.
void journal_keep(Journal *journal, int32_t number, Slice text);
// Begins to write what is waiting, unless the last batch is still under way.
void journal_write(Journal *journal);

// The rest wait for all that was added to be written. What they hand over holds only for the call.

typedef struct EntryReader {
    void (*read)(struct EntryReader *self, const Entry *entry);
} EntryReader;

// Each text that was kept comes as an entry with only its `number` and `text`.
bool journal_recall(Journal *journal, EntryReader *reader, Error *error);
// Takes the name or key of a player who is in the log off the front of the words.
bool journal_take_player(Journal *journal, Slice *words, Text *key, Error *error);

enum { SEARCH_RADIUS_LIMIT = 64 };

// What is empty or zero asks for nothing.
typedef struct {
    Text key;       // of one who did it, or whom it was done to
    uint32_t kinds; // a bit for each
    Slice world, words;
    bool is_near;
    Int3 middle;
    int32_t radius;
    uint64_t since, until; // seconds since 1970
    uint64_t before;       // the number of an entry
    int32_t limit;
} LogSearch;

// Newest first. It stops at the limit, or when it has held up the game for long enough: `rest` is
// then the `before` that goes on from there, and otherwise 0.
bool journal_search(Journal *journal, const LogSearch *search, EntryReader *reader, uint64_t *rest,
                    Error *error);
// The entries with a part that are not undone, newest first, by `key`, `since`, `until` and
// `limit`.
bool journal_changes(Journal *journal, const LogSearch *search, EntryReader *reader, Error *error);

// The same search, on a thread and a connection of its own, so that nothing waits for it.
typedef struct ChangeReading ChangeReading;
ChangeReading *change_reading_start(Journal *journal, const LogSearch *search, Error *error);
bool change_reading_is_done(const ChangeReading *reading);
// Waits for it, hands what it found to `reader`, and frees it.
bool change_reading_finish(ChangeReading *reading, EntryReader *reader, Error *error);
