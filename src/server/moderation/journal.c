#include "server/moderation/journal_file.h"

#include "base/os.h"

#include <inttypes.h>
#include <time.h>

enum {
    JOURNAL_APPLICATION = 0x5052474c, // "PRGL"
    JOURNAL_VERSION = 1,
    WAITING_LIMIT = 16 << 20,
    BUFFER_KEPT = 256 << 10,
    PRUNED_AT_LEAST = 1000, // entries in one batch, while there are too many
    SECONDS_PER_DAY = 24 * 60 * 60,
};

typedef enum { WRITE_ENTRY, WRITE_UNDONE, WRITE_KEPT, WRITE_PLAYER, WRITE_COUNT } Write;

const char *const entry_kind_names[] = {"chat", "attack", "death", "change", "use",  "blast",
                                        "join", "leave",  "staff", "call",   "vote", NULL};

DEFINE_FIELDS(Entry, entry, ENTRY_FIELDS, .number = 0);

// One index of words serves every search: an entry's kind, players, world and square are tags in
// it.
static const char schema[] =
    "BEGIN;"
    "CREATE TABLE players (id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL,"
    " last_entry INTEGER, UNIQUE (key, name));"
    "CREATE INDEX players_by_age ON players (last_entry);"
    "CREATE TABLE entries (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER, kind TEXT,"
    " player INTEGER, victim TEXT, world TEXT, x INTEGER, y INTEGER, z INTEGER, text TEXT,"
    " part TEXT, seed INTEGER, was TEXT, now TEXT, entity INTEGER, blueprint TEXT, stock TEXT,"
    " undone INTEGER DEFAULT 0);"
    "CREATE INDEX entries_by_time ON entries (time);"
    "CREATE INDEX changes_by_player ON entries (player) WHERE part NOT NULL;"
    "CREATE INDEX changes_by_cell ON entries (x, z, y) WHERE part NOT NULL;"
    "CREATE TABLE kept (number INTEGER PRIMARY KEY, text TEXT);"
    "CREATE VIEW tagged AS SELECT entries.id AS id, text,"
    " 'n' || (entries.id >> %d) ||"
    " ' k' || kind || ' p' || substr(key, 1, %d) || ifnull(' p' || victim, '') ||"
    " iif(world ISNULL, '', ' w' || hex(lower(world)) ||"
    " ' x' || ((x >> %d) + %d) || 'z' || ((z >> %d) + %d)) AS tags"
    " FROM entries JOIN players ON players.id = player;"
    "CREATE VIRTUAL TABLE words USING fts5 (tags, text, content = '', columnsize = 0);"
    "PRAGMA application_id = %d; PRAGMA user_version = %d;"
    "COMMIT;";

static const char *const writes[WRITE_COUNT] = {
    [WRITE_ENTRY] = "INSERT INTO entries (id, time, kind, player, victim, world, x, y, z, text,"
                    " part, seed, was, now, entity, blueprint, stock) VALUES (?1, ?2, ?3, ?4, ?5,"
                    " ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)",
    [WRITE_UNDONE] = "UPDATE entries SET undone = 1 WHERE id = ?1",
    [WRITE_KEPT] = "REPLACE INTO kept VALUES (?1, ?2)",
    [WRITE_PLAYER] = "INSERT INTO players (key, name, last_entry)"
                     " VALUES (ifnull(?1, ''), ifnull(?2, ''), ?3)"
                     " ON CONFLICT DO UPDATE SET last_entry = ?3 RETURNING id"};

bool journal_failed(const Journal *journal, Error *error) {
    return error_set(error, "%s: %s", journal->path, sqlite3_errmsg(journal->database));
}

static bool execute(const Journal *journal, const char *sql, Error *error) {
    return sqlite3_exec(journal->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           journal_failed(journal, error);
}

sqlite3_stmt *journal_prepare(const Journal *journal, const char *sql, Error *error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(journal->database, sql, -1, &statement, NULL) != SQLITE_OK)
        journal_failed(journal, error);
    return statement;
}

static bool step_once(const Journal *journal, sqlite3_stmt *statement, int64_t *answer,
                      Error *error) {
    int status = sqlite3_step(statement);
    if (answer)
        *answer = status == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    return sqlite3_reset(statement) == SQLITE_OK || journal_failed(journal, error);
}

bool journal_ask(const Journal *journal, const char *sql, int64_t first, int64_t second,
                 int64_t *answer, Error *error) {
    sqlite3_stmt *statement = journal_prepare(journal, sql, error);
    if (!statement)
        return false;
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++)
        sqlite3_bind_int64(statement, i, i == 1 ? first : second);
    bool ok = step_once(journal, statement, answer, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool insert(const Journal *journal, sqlite3_stmt *const *statements, const Entry *entry,
                   Error *error) {
    sqlite3_stmt *player = statements[WRITE_PLAYER], *row = statements[WRITE_ENTRY];
    int64_t who = 0;
    journal_bind(player, 1, entry->key);
    journal_bind(player, 2, entry->name);
    sqlite3_bind_int64(player, 3, (int64_t)entry->number);
    if (!step_once(journal, player, &who, error))
        return false;
    int at = 1;
    sqlite3_bind_int64(row, at++, (int64_t)entry->number);
    sqlite3_bind_int64(row, at++, (int64_t)entry->time);
    journal_bind(row, at++, slice_of(entry_kind_names[entry->kind]));
    sqlite3_bind_int64(row, at++, who);
    journal_bind(row, at++, (Slice){entry->victim.bytes, MIN(entry->victim.size, KEY_TAG_DIGITS)});
    journal_bind(row, at++, entry->world);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        sqlite3_bind_int(row, at++, entry->cell.on[axis]);
    journal_bind(row, at++, entry->text);
    journal_bind(row, at++, entry->part);
    sqlite3_bind_int64(row, at++, (int64_t)entry->seed);
    journal_bind(row, at++, entry->was);
    journal_bind(row, at++, entry->now);
    sqlite3_bind_int64(row, at++, (int64_t)entry->entity);
    journal_bind(row, at++, entry->blueprint);
    journal_bind(row, at++, entry->stock);
    return step_once(journal, row, NULL, error);
}

static bool write_one(const Journal *journal, sqlite3_stmt *const *statements, Reader *reader,
                      int64_t *last, Error *error) {
    Write write = take_below(reader, WRITE_PLAYER);
    Entry entry = {0};
    if (!fields_decode(&entry_fields, &entry, NULL, NAMES_AS_NUMBERS, reader, error))
        return false;
    if (write == WRITE_ENTRY) {
        entry.number = (uint64_t)++ * last;
        return insert(journal, statements, &entry, error);
    }
    sqlite3_bind_int64(statements[write], 1, (int64_t)entry.number);
    if (write == WRITE_KEPT)
        journal_bind(statements[write], 2, entry.text);
    return step_once(journal, statements[write], NULL, error);
}

// It takes out more than were added, so the log shrinks under any load, and no batch takes long.
static bool prune(const Journal *journal, int64_t added, Error *error) {
    JournalCaps caps = journal->batch_caps;
    int64_t bytes = 0, last = 0;
    if (!journal_ask(journal,
                     "SELECT (page_count - freelist_count) * page_size"
                     " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                     0, 0, &bytes, error))
        return false;
    int64_t oldest = bytes > (int64_t)caps.megabytes << 20
                         ? INT64_MAX
                         : time(NULL) - (int64_t)caps.days * SECONDS_PER_DAY;
    return journal_ask(journal,
                       "SELECT max(id) FROM (SELECT id, time FROM entries ORDER BY id LIMIT ?1)"
                       " WHERE time < ?2",
                       MAX(2 * added, PRUNED_AT_LEAST), oldest, &last, error) &&
           (!last ||
            (journal_ask(journal,
                         "INSERT INTO words (words, rowid, tags, text)"
                         " SELECT 'delete', id, tags, text FROM tagged WHERE id <= ?1",
                         last, 0, NULL, error) &&
             journal_ask(journal, "DELETE FROM entries WHERE id <= ?1", last, 0, NULL, error) &&
             journal_ask(journal, "DELETE FROM players WHERE last_entry <= ?1", last, 0, NULL,
                         error)));
}

static bool write_all(const Journal *journal, Error *error) {
    sqlite3_stmt *statements[WRITE_COUNT] = {0};
    int64_t first = 0;
    bool ok = journal_ask(journal, "SELECT seq FROM sqlite_sequence", 0, 0, &first, error);
    for (Write write = 0; ok && write < WRITE_COUNT; write++)
        ok = (statements[write] = journal_prepare(journal, writes[write], error));
    int64_t last = first;
    for (Reader reader = {.rest = buffer_slice(&journal->batch)}; ok && reader_has_more(&reader);)
        ok = write_one(journal, statements, &reader, &last, error);
    for (Write write = 0; write < WRITE_COUNT; write++)
        sqlite3_finalize(statements[write]);
    return ok &&
           journal_ask(journal,
                       "INSERT INTO words (rowid, tags, text)"
                       " SELECT id, tags, text FROM tagged WHERE id > ?1",
                       first, 0, NULL, error) &&
           execute(journal, "DELETE FROM kept WHERE text ISNULL", error) &&
           prune(journal, last - first, error);
}

// A batch that fails is kept, and tried again.
static void write_batch(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Journal *journal = context;
    Error *error = &journal->error;
    journal->failed = !execute(journal, "BEGIN IMMEDIATE", error) || !write_all(journal, error) ||
                      !execute(journal, "COMMIT", error);
    if (journal->failed)
        execute(journal, "ROLLBACK", &(Error){""});
    else if (journal->batch.capacity > BUFFER_KEPT)
        VEC_FREE(&journal->batch);
    else
        journal->batch.count = 0;
}

static void put(Journal *journal, Write write, const Entry *entry) {
    put_unsigned(&journal->waiting, write);
    fields_encode(&entry_fields, entry, fields_all(&entry_fields), NULL, NAMES_AS_NUMBERS,
                  &journal->waiting);
}

static void put_if_room(Journal *journal, Write write, const Entry *entry) {
    if (journal->waiting.count < WAITING_LIMIT)
        put(journal, write, entry);
    else
        journal->lost++;
}

void journal_add(Journal *journal, Entry entry) {
    entry.time = entry.time ? entry.time : (uint64_t)time(NULL);
    put_if_room(journal, WRITE_ENTRY, &entry);
}

void journal_mark_undone(Journal *journal, uint64_t number) {
    put(journal, WRITE_UNDONE, &(Entry){.number = number});
}

void journal_keep(Journal *journal, int32_t number, Slice text) {
    put_if_room(journal, WRITE_KEPT, &(Entry){.number = (uint64_t)number, .text = text});
}

static void report_trouble(Journal *journal) {
    if (journal->failed && !journal->complained)
        log_line("%s; the log will be tried again", journal->error.message);
    journal->complained = journal->failed;
    if (!journal->lost || journal->failed)
        return;
    log_line("%s: %" PRIu64 " entries came faster than they could be written, and are lost",
             journal->path, journal->lost);
    journal->lost = 0;
}

void journal_write(Journal *journal) {
    if (workers_busy(journal->writer))
        return;
    workers_wait(journal->writer);
    report_trouble(journal);
    if (!journal->batch.count) {
        Buffer empty = journal->batch;
        journal->batch = journal->waiting;
        journal->waiting = empty;
    }
    journal->batch_caps = journal->caps;
    workers_start(journal->writer, write_batch, journal, 1);
}

bool journal_flush(Journal *journal, Error *error) {
    workers_wait(journal->writer);
    while (journal->batch.count || journal->waiting.count) {
        journal_write(journal);
        workers_wait(journal->writer);
        if (journal->failed)
            return error_set(error, "%s", journal->error.message);
    }
    return true;
}

void journal_set_caps(Journal *journal, JournalCaps caps) {
    journal->caps = caps;
}

static bool make_tables(const Journal *journal, Error *error) {
    char *sql = sqlite3_mprintf(schema, WINDOW_BITS, KEY_TAG_DIGITS, SQUARE_BITS, SQUARE_ORIGIN,
                                SQUARE_BITS, SQUARE_ORIGIN, JOURNAL_APPLICATION, JOURNAL_VERSION);
    bool ok = execute(journal, sql, error);
    sqlite3_free(sql);
    return ok;
}

static bool check_version(const Journal *journal, Error *error) {
    int64_t application = 0, version = 0;
    if (!journal_ask(journal, "PRAGMA application_id", 0, 0, &application, error) ||
        !journal_ask(journal, "PRAGMA user_version", 0, 0, &version, error))
        return false;
    if (application != JOURNAL_APPLICATION)
        return error_set(error, "%s: not a Perigee log", journal->path);
    return version <= JOURNAL_VERSION ||
           error_set(error, "%s: the log has version %" PRId64 ", and this server reads up to %d",
                     journal->path, version, JOURNAL_VERSION);
}

// Even an empty file is someone else's: it may be where the server's own output is sent.
static bool open_file(Journal *journal, Error *error) {
    bool is_new = os_path_kind(journal->path) == PATH_MISSING;
    if (is_new && !os_write_file(journal->path, slice_of(""), FILE_PRIVATE, error))
        return false;
    char *whole = os_whole_path(journal->path); // which cannot be taken for a URI
    int status = sqlite3_open_v2(whole, &journal->database, SQLITE_OPEN_READWRITE, NULL);
    free(whole);
    return (status == SQLITE_OK || journal_failed(journal, error)) &&
           (is_new ? make_tables(journal, error) : check_version(journal, error)) &&
           execute(journal,
                   "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                   "PRAGMA journal_size_limit = 8388608",
                   error);
}

Journal *journal_open(const char *path, JournalCaps caps, Error *error) {
    Journal *journal = NEW(Journal);
    journal->path = string_copy(path);
    journal->caps = caps;
    journal->writer = workers_create_background();
    if (open_file(journal, error))
        return journal;
    journal_close(journal);
    return NULL;
}

void journal_close(Journal *journal) {
    if (!journal)
        return;
    Error error;
    if (!journal_flush(journal, &error))
        log_line("%s; the last entries are lost", error.message);
    workers_destroy(journal->writer);
    sqlite3_close(journal->database);
    VEC_FREE(&journal->waiting);
    VEC_FREE(&journal->batch);
    free(journal->path);
    free(journal);
}
