// Reading the log.
#include "server/moderation/journal_file.h"

#include "base/os.h"
#include "server/naming.h"

#include <ctype.h>
#include <inttypes.h>

// The game waits for a search, which looks at the clock now and then: at the latest after each
// window of entries that the index has been asked about.
#define SEARCH_SECONDS 0.03
enum { ROWS_PER_LOOK = 1024 };

#define COLUMNS                                                                                    \
    "SELECT e.id, e.time, e.kind, p.name, p.key, e.world, e.x, e.y, e.z, e.text, e.part, e.seed, " \
    "e.was, e.now, e.entity, e.blueprint, e.stock, "

static const char all_sql[] = COLUMNS "0 FROM entries e JOIN players p ON p.id = e.player"
                                      " WHERE e.id >= ?1 AND e.id < ?2 ORDER BY e.id DESC";
static const char matching_sql[] =
    COLUMNS "0 FROM words CROSS JOIN entries e ON e.id = words.rowid"
            " CROSS JOIN players p ON p.id = e.player"
            " WHERE words MATCH ?3 AND words.rowid >= ?1 AND words.rowid < ?2"
            " ORDER BY words.rowid DESC";
// A block and a fixture want the same room, and a pane or a conduit only its own.
static const char changes_sql[] = COLUMNS
    "EXISTS (SELECT 1 FROM entries later INDEXED BY changes_by_cell"
    "  CROSS JOIN players other ON other.id = later.player"
    "  WHERE later.x = e.x AND later.z = e.z AND later.y = e.y AND later.id > e.id"
    "  AND later.part NOT NULL AND later.world = e.world AND later.seed = e.seed"
    "  AND NOT later.undone AND other.key != p.key AND (later.part = e.part OR"
    "   (later.part IN ('block', 'fixture', 'work') AND e.part IN ('block', 'fixture', 'work'))))"
    " FROM (SELECT c.id FROM players q CROSS JOIN entries c INDEXED BY changes_by_player"
    "  ON c.player = q.id WHERE q.key = ?3 AND c.part NOT NULL AND c.id >= ?1 AND c.id < ?2"
    "  AND NOT c.undone ORDER BY c.id DESC LIMIT ?4) chosen"
    " CROSS JOIN entries e ON e.id = chosen.id CROSS JOIN players p ON p.id = e.player"
    " ORDER BY chosen.id DESC";

static Slice text_in(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return slice_of(text ? text : "");
}

static Entry entry_in(sqlite3_stmt *row) {
    Entry entry = {.victim = {"", 0}};
    int at = 0;
    entry.number = (uint64_t)sqlite3_column_int64(row, at++);
    entry.time = (uint64_t)sqlite3_column_int64(row, at++);
    Slice kind = text_in(row, at++);
    while (entry_kind_names[entry.kind + 1] && !text_is(kind, entry_kind_names[entry.kind]))
        entry.kind++;
    entry.name = text_in(row, at++);
    entry.key = text_in(row, at++);
    entry.world = text_in(row, at++);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        entry.cell.on[axis] = sqlite3_column_int(row, at++);
    entry.text = text_in(row, at++);
    entry.part = text_in(row, at++);
    entry.seed = (uint64_t)sqlite3_column_int64(row, at++);
    entry.was = text_in(row, at++);
    entry.now = text_in(row, at++);
    entry.entity = (EntityId)sqlite3_column_int64(row, at++);
    entry.blueprint = text_in(row, at++);
    entry.stock = text_in(row, at++);
    entry.overtaken = sqlite3_column_int(row, at++);
    return entry;
}

// NULL if it failed.
static sqlite3_stmt *begin_rows(Journal *journal, const char *sql, Error *error) {
    return journal_flush(journal, error) ? journal_prepare(journal, sql, error) : NULL;
}

static bool end_rows(const Journal *journal, sqlite3_stmt *rows, Error *error) {
    return rows && (sqlite3_finalize(rows) == SQLITE_OK || journal_failed(journal, error));
}

bool journal_recall(Journal *journal, EntryReader *reader, Error *error) {
    sqlite3_stmt *rows = begin_rows(journal, "SELECT number, text FROM kept ORDER BY 1", error);
    while (sqlite3_step(rows) == SQLITE_ROW)
        reader->read(reader, &(Entry){.number = (uint64_t)sqlite3_column_int64(rows, 0),
                                      .text = text_in(rows, 1)});
    return end_rows(journal, rows, error);
}

bool journal_take_player(Journal *journal, Slice *words, Text *key, Error *error) {
    Naming naming = {.words = text_trim(*words), .key = ""};
    Strings texts = {0}; // which the naming borrows
    sqlite3_stmt *rows = begin_rows(
        journal,
        "SELECT name, key FROM players WHERE key != '' AND (instr(lower(?1), lower(name)) IN (1, 2)"
        " OR substr(key, 1, ?2) = lower(substr(?1, 1, ?2))) ORDER BY last_entry DESC LIMIT 1000",
        error);
    journal_bind(rows, 1, naming.words);
    sqlite3_bind_int(rows, 2, KEY_START_LEAST);
    Buffer keys = {0};
    while (sqlite3_step(rows) == SQLITE_ROW) {
        char *name = string_copy(text_in(rows, 0).bytes),
             *own = string_copy(text_in(rows, 1).bytes);
        VEC_PUSH(&texts, name);
        VEC_PUSH(&texts, own);
        naming_offer(&naming, name, own);
        if (keys.count < sizeof(Text))
            buffer_print(&keys, "%s%s is %.12s", keys.count ? ", " : "", name, own);
    }
    bool ok = end_rows(journal, rows, error) &&
              (!naming.ambiguous ||
               error_set(error, "more than one player has had that name, so give a key: %s",
                         keys.items)) &&
              naming_finish(&naming, words, error) && text_set(key, slice_of(naming.key), error);
    strings_free(&texts);
    VEC_FREE(&keys);
    return ok;
}

// The numbers of the entries in its span of time: from `first`, and below `end`.
static bool find_span(const Journal *journal, const LogSearch *search, int64_t *first, int64_t *end,
                      Error *error) {
    if (!journal_ask(journal, "SELECT id FROM entries WHERE time >= ?1 ORDER BY time, id LIMIT 1",
                     (int64_t)search->since, 0, first, error) ||
        !journal_ask(journal,
                     search->until ? "SELECT id + 1 FROM entries WHERE time <= ?1"
                                     " ORDER BY time DESC, id DESC LIMIT 1"
                                   : "SELECT max(id) + 1 FROM entries",
                     (int64_t)search->until, 0, end, error))
        return false;
    *end = !*first ? 0 : search->before ? MIN(*end, (int64_t)search->before) : *end;
    return true;
}

static void open_term(Buffer *query, const char *column) {
    buffer_print(query, "%s%s : (", query->count ? " AND " : "", column);
}

// As a string, so that none of it is taken for the index's own language.
static void put_string(Buffer *query, const char *start, Slice text) {
    buffer_print(query, "\"%s", start);
    for (size_t i = 0; i < text.size; i++)
        buffer_print(query, text.bytes[i] == '"' ? "%c\"" : "%c",
                     text.bytes[i] ? text.bytes[i] : ' ');
    buffer_print(query, "\"");
}

static void put_squares(Buffer *query, const LogSearch *search) {
    Cells squares = cells_shift(cells_around(search->middle, search->radius), SQUARE_BITS);
    squares.min.y = squares.max.y = 0;
    BOX_EACH (square, squares)
        buffer_print(query, "%sx%dz%d", int3_equal(square, squares.min) ? "" : " OR ",
                     square.x + SQUARE_ORIGIN, square.z + SQUARE_ORIGIN);
}

static void compose(const LogSearch *search, Buffer *query) {
    if (search->key.bytes[0]) {
        open_term(query, "tags");
        put_string(query, "p",
                   (Slice){search->key.bytes, MIN(strlen(search->key.bytes), KEY_TAG_DIGITS)});
        buffer_print(query, ")");
    }
    if (search->kinds) {
        open_term(query, "tags");
        for (uint32_t kind = 0; entry_kind_names[kind]; kind++)
            if (search->kinds >> kind & 1)
                buffer_print(query, "k%s%s", entry_kind_names[kind],
                             search->kinds >> kind == 1 ? ")" : " OR ");
    }
    if (search->world.size) {
        open_term(query, "tags");
        buffer_print(query, "w");
        for (size_t i = 0; i < search->world.size; i++)
            buffer_print(query, "%02x", tolower((unsigned char)search->world.bytes[i]));
        buffer_print(query, ")");
    }
    if (search->is_near) {
        open_term(query, "tags");
        put_squares(query, search);
        buffer_print(query, ")");
    }
    for (Slice words = search->words, word; (word = text_take_word(&words)).size;) {
        open_term(query, "text");
        put_string(query, "", word);
        buffer_print(query, ")");
    }
}

typedef struct {
    const LogSearch *search;
    EntryReader *reader;
    double deadline;
    int64_t end; // all from this number up has been looked at
    int32_t found;
} Progress;

static bool is_over(const Progress *progress) {
    return progress->found == progress->search->limit || os_seconds() > progress->deadline;
}

static void search_window(Progress *progress, sqlite3_stmt *rows, Slice query, int64_t least) {
    const LogSearch *search = progress->search;
    int64_t window = (progress->end - 1) >> WINDOW_BITS, first = MAX(least, window << WINDOW_BITS);
    if (query.size)
        sqlite3_bind_text(rows, 3,
                          string_format("%.*s AND tags : n%" PRId64, SLICE_PRINT(query), window),
                          -1, free);
    sqlite3_bind_int64(rows, 1, first);
    sqlite3_bind_int64(rows, 2, progress->end);
    for (int seen = 1; sqlite3_step(rows) == SQLITE_ROW; seen++) {
        Entry entry = entry_in(rows);
        progress->end = (int64_t)entry.number;
        if (!search->is_near ||
            cells_contain(cells_around(search->middle, search->radius), entry.cell)) {
            progress->reader->read(progress->reader, &entry);
            progress->found++;
        }
        if (progress->found == search->limit || (seen % ROWS_PER_LOOK == 0 && is_over(progress)))
            return;
    }
    progress->end = first;
}

bool journal_search(Journal *journal, const LogSearch *search, EntryReader *reader, uint64_t *rest,
                    Error *error) {
    Buffer query = {0};
    compose(search, &query);
    sqlite3_stmt *rows = begin_rows(journal, query.count ? matching_sql : all_sql, error);
    Progress progress = {search, reader, .deadline = os_seconds() + SEARCH_SECONDS};
    int64_t first = 0;
    bool ok = rows && find_span(journal, search, &first, &progress.end, error);
    for (bool going = ok; going && progress.end > first; going = ok && !is_over(&progress)) {
        search_window(&progress, rows, buffer_slice(&query), first);
        ok = sqlite3_reset(rows) == SQLITE_OK || journal_failed(journal, error);
    }
    *rest = progress.end > first ? (uint64_t)progress.end : 0;
    sqlite3_finalize(rows);
    VEC_FREE(&query);
    return ok;
}

static bool read_changes(const Journal *journal, const LogSearch *search, EntryReader *reader,
                         Error *error) {
    int64_t first = 0, end = 0;
    if (!find_span(journal, search, &first, &end, error))
        return false;
    sqlite3_stmt *rows = journal_prepare(journal, changes_sql, error);
    sqlite3_bind_int64(rows, 1, first);
    sqlite3_bind_int64(rows, 2, end);
    journal_bind(rows, 3, slice_of(search->key.bytes));
    sqlite3_bind_int(rows, 4, search->limit);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        Entry entry = entry_in(rows);
        reader->read(reader, &entry);
    }
    return end_rows(journal, rows, error);
}

bool journal_changes(Journal *journal, const LogSearch *search, EntryReader *reader, Error *error) {
    return journal_flush(journal, error) && read_changes(journal, search, reader, error);
}

struct ChangeReading {
    EntryReader keeper;
    Journal file; // only its path, which is borrowed, and its database
    LogSearch search;
    Workers *thread;
    Buffer found;
    bool ok;
    Error error;
};

static void keep_entry(EntryReader *self, const Entry *entry) {
    fields_encode(&entry_fields, entry, fields_all(&entry_fields), NULL, NAMES_AS_NUMBERS,
                  &((ChangeReading *)self)->found);
}

static void read_apart(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    ChangeReading *reading = context;
    reading->ok = reading->ok &&
                  read_changes(&reading->file, &reading->search, &reading->keeper, &reading->error);
}

ChangeReading *change_reading_start(Journal *journal, const LogSearch *search, Error *error) {
    if (!journal_flush(journal, error))
        return NULL;
    ChangeReading *reading = NEW(ChangeReading);
    *reading = (ChangeReading){.keeper = {keep_entry},
                               .file = {.path = journal->path},
                               .search = *search,
                               .thread = workers_create_background()};
    reading->ok =
        sqlite3_open_v2(sqlite3_db_filename(journal->database, "main"), &reading->file.database,
                        SQLITE_OPEN_READONLY, NULL) == SQLITE_OK ||
        journal_failed(&reading->file, &reading->error);
    workers_start(reading->thread, read_apart, reading, 1);
    return reading;
}

bool change_reading_is_done(const ChangeReading *reading) {
    return !workers_busy(reading->thread);
}

bool change_reading_finish(ChangeReading *reading, EntryReader *reader, Error *error) {
    workers_wait(reading->thread);
    bool ok = reading->ok || error_set(error, "%s", reading->error.message);
    for (Reader rest = {.rest = buffer_slice(&reading->found)}; ok && reader_has_more(&rest);) {
        Entry entry = {0};
        ok = fields_decode(&entry_fields, &entry, NULL, NAMES_AS_NUMBERS, &rest, error);
        if (ok)
            reader->read(reader, &entry);
    }
    workers_destroy(reading->thread);
    sqlite3_close(reading->file.database);
    VEC_FREE(&reading->found);
    free(reading);
    return ok;
}
