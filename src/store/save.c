#include "store/save.h"

#include "base/os.h"
#include "base/workers.h"
#include "sim/entity_copy.h"
#include "store/stored_entity.h"
#include "world/grid_codec.h"

#include <sqlite3.h>
#include <stdio.h>
#include <xxhash.h>

#define SAVE_APPLICATION 1347572549 // "PRGE"
#define SAVE_VERSION 2
#define DIGITS(number) #number
#define DIGITS_OF(macro) DIGITS(macro)

// SQLite notices damage to its own structures only, so each row has a checksum.
static const char schema[] =
    "CREATE TABLE IF NOT EXISTS worlds (world INTEGER PRIMARY KEY, state TEXT, checksum INTEGER);"
    "CREATE TABLE IF NOT EXISTS chunks (world INTEGER, x INTEGER, y INTEGER, z INTEGER,"
    " cells BLOB, PRIMARY KEY (world, x, y, z));"
    "CREATE TABLE IF NOT EXISTS entities (id INTEGER PRIMARY KEY, world INTEGER, archetype TEXT,"
    " overrides TEXT, checksum INTEGER);"
    "CREATE TABLE IF NOT EXISTS bulks (world INTEGER, x INTEGER, y INTEGER, z INTEGER,"
    " cells BLOB, kind TEXT, PRIMARY KEY (world, kind, x, y, z));"
    "PRAGMA application_id = " DIGITS_OF(SAVE_APPLICATION) ";"
                                                           "PRAGMA user_version = " DIGITS_OF(
                                                               SAVE_VERSION) ";";

// A chunk or a bulk.
typedef struct {
    const char *kind; // of a bulk
    Int3 at;
    size_t start, size; // in the batch's bytes; no size means that it holds nothing
} BlobCopy;
typedef VEC(BlobCopy) BlobCopies;

// What changed up to one tick. Only the writer touches it while a commit is under way.
typedef struct {
    WorldState state;
    BlobCopies chunks, bulks;
    Buffer bytes, entities;
    bool failed;
    Error error;
} Batch;

struct Save {
    char *path;
    sqlite3 *database;
    bool made, has_world;
    int version;     // of the file as it is now
    size_t left_out; // entities that could not be loaded
    Sim *sim;
    Workers *writer;
    Batch batch;
};

static bool damaged(const Save *save, const char *cause, Error *error) {
    return error_set(error, "%s: the save is damaged (%s)", save->path, cause);
}

static bool not_a_save(const Save *save, Error *error) {
    return error_set(error, "%s: not a Perigee save, or a damaged one", save->path);
}

static bool failed(const Save *save, Error *error) {
    const char *cause = sqlite3_errmsg(save->database);
    switch (sqlite3_errcode(save->database) & 0xff) {
    case SQLITE_BUSY:
        return error_set(error, "%s: the save is in use by another program", save->path);
    case SQLITE_NOTADB:
        return not_a_save(save, error);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
        return damaged(save, cause, error);
    case SQLITE_CANTOPEN:
        return error_set(error,
                         "%s: it must be a file in a folder that exists and that you may write to",
                         save->path);
    default:
        return error_set(error, "%s: %s", save->path, cause);
    }
}

static bool execute(const Save *save, const char *sql, Error *error) {
    return sqlite3_exec(save->database, sql, NULL, NULL, NULL) == SQLITE_OK || failed(save, error);
}

// NULL if it failed. Stepping or finalising NULL does no harm.
static sqlite3_stmt *prepare(const Save *save, const char *sql, Error *error) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(save->database, sql, -1, &statement, NULL) != SQLITE_OK)
        failed(save, error);
    return statement;
}

static Slice column(sqlite3_stmt *row, int index) {
    const char *bytes = sqlite3_column_blob(row, index);
    return (Slice){bytes ? bytes : "", (size_t)sqlite3_column_bytes(row, index)};
}

static bool each_row(Save *save, const char *sql, bool (*read)(Save *, sqlite3_stmt *, Error *),
                     Error *error) {
    sqlite3_stmt *rows = prepare(save, sql, error);
    bool ok = rows != NULL;
    for (int status; ok && (status = sqlite3_step(rows)) != SQLITE_DONE;)
        ok = status == SQLITE_ROW ? read(save, rows, error) : failed(save, error);
    sqlite3_finalize(rows);
    return ok;
}

static bool read_header(Save *save, sqlite3_stmt *row, Error *error) {
    int application = sqlite3_column_int(row, 0),
        version = save->version = sqlite3_column_int(row, 1);
    save->has_world = application || version || sqlite3_column_int(row, 2);
    if (save->has_world && application != SAVE_APPLICATION)
        return not_a_save(save, error);
    if (version > SAVE_VERSION)
        return error_set(error, "%s: saved by a newer Perigee (format %d; this one reads up to %d)",
                         save->path, version, SAVE_VERSION);
    return true;
}

static bool read_integrity(Save *save, sqlite3_stmt *row, Error *error) {
    return text_is(column(row, 0), "ok") || damaged(save, "its structure is broken", error);
}

static bool open_database(Save *save, Error *error) {
    // With a folder in front, no name means anything special to SQLite.
    char *path = string_format("%s%s", save->path[0] == '/' ? "" : "./", save->path);
    int status =
        sqlite3_open_v2(path, &save->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
    free(path);
    // A rollback journal, unlike a write-ahead log, leaves each commit in the one file.
    return (status == SQLITE_OK || failed(save, error)) &&
           execute(save, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", error) &&
           each_row(save,
                    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                    " FROM pragma_application_id, pragma_user_version",
                    read_header, error) &&
           each_row(save, "PRAGMA integrity_check(1)", read_integrity, error) &&
           execute(save, "ROLLBACK", error);
}

Save *save_open(const char *path, Error *error) {
    Save *save = NEW(Save);
    save->path = string_copy(path);
    bool missing = os_path_kind(path) == PATH_MISSING;
    // SQLite would take a file of one byte for an empty one, and overwrite it.
    if (!(os_file_size(path) == 1 ? not_a_save(save, error) : open_database(save, error))) {
        save_close(save);
        return NULL;
    }
    save->made = missing;
    save->writer = workers_create(1);
    return save;
}

void save_close(Save *save) {
    if (!save)
        return;
    workers_destroy(save->writer);
    sqlite3_close(save->database);
    if (save->made && !save->has_world)
        remove(save->path);
    VEC_FREE(&save->batch.chunks);
    VEC_FREE(&save->batch.bulks);
    VEC_FREE(&save->batch.bytes);
    VEC_FREE(&save->batch.entities);
    free(save->path);
    free(save);
}

bool save_has_world(const Save *save) {
    return save->has_world;
}

static sqlite3_int64 checksum(StoredEntity row) {
    uint64_t seed = XXH3_64bits_withSeed(row.archetype.bytes, row.archetype.size, row.id);
    return (sqlite3_int64)XXH3_64bits_withSeed(row.overrides.bytes, row.overrides.size, seed);
}

static sqlite3_int64 text_checksum(Slice text) {
    return (sqlite3_int64)XXH3_64bits(text.bytes, text.size);
}

static bool read_state(Save *save, sqlite3_stmt *row, Error *error) {
    if (text_checksum(column(row, 0)) != sqlite3_column_int64(row, 1))
        return damaged(save, "the world's row has changed", error);
    Sim *sim = save->sim;
    Json *json = json_parse(column(row, 0), error);
    bool ok = (json && fields_from_json(&world_state_fields, &sim->state, json, sim->content->names,
                                        NULL, NULL, error)) ||
              error_prefix(error, "%s: needs a pack that is not loaded: ", save->path);
    sim->kind = &sim->content->worlds[sim->state.kind];
    json_object_put(json);
    return ok;
}

static bool read_chunk(Save *save, sqlite3_stmt *row, Error *error) {
    Buffer *plain = &save->batch.bytes;
    return (bytes_expand(plain, column(row, 0), GRID_CODEC_LIMIT) &&
            grid_decode(save->sim->grid, buffer_slice(plain), error)) ||
           damaged(save, "a chunk cannot be read", error);
}

static bool read_bulk(Save *save, sqlite3_stmt *row, Error *error) {
    Buffer *plain = &save->batch.bytes;
    return (bytes_expand(plain, column(row, 0), GRID_CODEC_LIMIT) &&
            bulk_decode(save->sim, buffer_slice(plain), error)) ||
           damaged(save, "its land, air or fluid cannot be read", error);
}

static bool read_entity(Save *save, sqlite3_stmt *row, Error *error) {
    StoredEntity stored = {(EntityId)sqlite3_column_int64(row, 0), column(row, 1), column(row, 2)};
    if (checksum(stored) != sqlite3_column_int64(row, 3))
        return damaged(save, "an entity's row has changed", error);
    Error cause;
    if (!stored_entity_restore(save->sim, stored, &cause) && !save->left_out++)
        log_line("%s: entities that need a missing pack are kept for its return (%s)", save->path,
                 cause.message);
    return true;
}

void save_adopt(Save *save, Sim *sim) {
    save->sim = sim;
    grid_watch(sim->grid, WATCH_SAVE);
    entities_watch(sim->entities, WATCH_SAVE);
    bulks_watch(&sim->bulks, WATCH_SAVE);
}

Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error) {
    Sim *sim = save->sim = sim_create(rules, content, (WorldState){0});
    if (!each_row(save, "SELECT state, checksum FROM worlds WHERE world = 1", read_state, error) ||
        !(sim->state.kind || damaged(save, "it holds no world", error)) ||
        (save->version > 1 &&
         !each_row(save, "SELECT cells FROM bulks WHERE kind = 'land'", read_bulk, error)) ||
        !each_row(save, "SELECT cells FROM chunks", read_chunk, error) ||
        !each_row(save, "SELECT id, archetype, overrides, checksum FROM entities ORDER BY id",
                  read_entity, error) ||
        (save->version > 1 &&
         !each_row(save, "SELECT cells FROM bulks WHERE kind != 'land'", read_bulk, error))) {
        sim_destroy(sim);
        return save->sim = NULL;
    }
    save_adopt(save, sim);
    // What was just read need not be written.
    while (grid_take_change(sim->grid, WATCH_SAVE, &(Cells){0}) ||
           entities_take_change(sim->entities, WATCH_SAVE, &(EntityId){0}) ||
           bulks_take_change(&sim->bulks, WATCH_SAVE, &(Bulk){0}))
        continue;
    // Format 1 has no air and no power grid, so it gets them as a map does.
    if (save->version == 1)
        sim_begin(sim);
    sim_settle(sim);
    return sim;
}

static bool run(const Save *save, sqlite3_stmt *statement, Error *error) {
    bool ok = sqlite3_step(statement) == SQLITE_DONE || failed(save, error);
    sqlite3_reset(statement);
    return ok;
}

static void bind_text(sqlite3_stmt *statement, int index, Slice text) {
    sqlite3_bind_text(statement, index, text.bytes, (int)text.size, SQLITE_STATIC);
}

static bool write_state(const Save *save, Error *error) {
    sqlite3_stmt *put = prepare(save, "REPLACE INTO worlds VALUES (1, ?, ?)", error);
    if (!put)
        return false;
    Json *json = fields_to_json(&world_state_fields, &save->batch.state,
                                fields_saved(&world_state_fields), save->sim->content->names);
    Slice text = slice_of(json_text(json));
    bind_text(put, 1, text);
    sqlite3_bind_int64(put, 2, text_checksum(text));
    bool ok = run(save, put, error);
    sqlite3_finalize(put);
    json_object_put(json);
    return ok;
}

// Both statements take X, Y and Z as 1 to 3, and a bulk's kind as 5.
static bool write_blobs(const Save *save, const BlobCopies *blobs, const char *put_sql,
                        const char *drop_sql, Error *error) {
    sqlite3_stmt *put = prepare(save, put_sql, error), *drop = prepare(save, drop_sql, error);
    Buffer packed = {0};
    bool ok = put && drop;
    for (size_t i = 0; ok && i < blobs->count; i++) {
        const BlobCopy *blob = &blobs->items[i];
        sqlite3_stmt *statement = blob->size ? put : drop;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            sqlite3_bind_int(statement, axis + 1, blob->at.on[axis]);
        if (blob->size) {
            packed.count = 0;
            bytes_compress(&packed, (Slice){save->batch.bytes.items + blob->start, blob->size});
            sqlite3_bind_blob(put, 4, packed.items, (int)packed.count, SQLITE_STATIC);
        }
        if (blob->kind)
            bind_text(statement, 5, slice_of(blob->kind));
        ok = run(save, statement, error);
    }
    sqlite3_finalize(put);
    sqlite3_finalize(drop);
    VEC_FREE(&packed);
    return ok;
}

static bool write_entity(const Save *save, sqlite3_stmt *put, const EntityCopy *copy,
                         Error *error) {
    const Content *content = save->sim->content;
    Json *json = copy_to_overrides(content, copy);
    StoredEntity row = {copy->id, slice_of(content_name(content, KIND_ARCHETYPE, copy->archetype)),
                        slice_of(json_text(json))};
    bind_text(put, 2, row.archetype);
    bind_text(put, 3, row.overrides);
    sqlite3_bind_int64(put, 4, checksum(row));
    bool ok = run(save, put, error);
    json_object_put(json);
    return ok;
}

static bool write_entities(const Save *save, Error *error) {
    sqlite3_stmt *put = prepare(save, "REPLACE INTO entities VALUES (?, 1, ?, ?, ?)", error);
    sqlite3_stmt *drop = prepare(save, "DELETE FROM entities WHERE id = ?", error);
    bool ok = put && drop;
    for (const EntityCopy *copy = NULL; ok && (copy = copies_next(&save->batch.entities, copy));) {
        sqlite3_bind_int64(copy->archetype ? put : drop, 1, (sqlite3_int64)copy->id);
        ok = copy->archetype ? write_entity(save, put, copy, error) : run(save, drop, error);
    }
    sqlite3_finalize(put);
    sqlite3_finalize(drop);
    return ok;
}

static void commit(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Save *save = context;
    Error *error = &save->batch.error;
    bool ok =
        execute(save, "BEGIN", error) &&
        (save->version == SAVE_VERSION || execute(save, schema, error)) &&
        write_state(save, error) &&
        write_blobs(save, &save->batch.chunks, "REPLACE INTO chunks VALUES (1, ?, ?, ?, ?)",
                    "DELETE FROM chunks WHERE (world, x, y, z) = (1, ?, ?, ?)", error) &&
        write_blobs(save, &save->batch.bulks, "REPLACE INTO bulks VALUES (1, ?, ?, ?, ?, ?)",
                    "DELETE FROM bulks WHERE (world, x, y, z, kind) = (1, ?, ?, ?, ?5)", error) &&
        write_entities(save, error) && execute(save, "COMMIT", error);
    if (!ok)
        sqlite3_exec(save->database, "ROLLBACK", NULL, NULL, NULL);
    save->has_world |= ok;
    save->version = ok ? SAVE_VERSION : save->version;
    save->batch.failed = !ok;
}

// Puts back the marks of a batch that failed.
static bool collect(Save *save, Error *error) {
    Batch *batch = &save->batch;
    if (!batch->failed)
        return true;
    batch->failed = false;
    VEC_EACH (chunk, &batch->chunks)
        grid_mark(save->sim->grid, WATCH_SAVE, chunk->at);
    VEC_EACH (bulk, &batch->bulks)
        bulks_mark(&save->sim->bulks, (Bulk){bulk_kind(save->sim, slice_of(bulk->kind)), bulk->at});
    for (const EntityCopy *copy = NULL; (copy = copies_next(&batch->entities, copy));)
        entities_mark(save->sim->entities, WATCH_SAVE, copy->id);
    return error_set(error, "could not save: %s", batch->error.message);
}

static void start_commit(Save *save) {
    Batch *batch = &save->batch;
    Sim *sim = save->sim;
    batch->state = sim->state;
    batch->chunks.count = batch->bulks.count = batch->bytes.count = batch->entities.count = 0;
    for (Cells cells; grid_take_change(sim->grid, WATCH_SAVE, &cells);) {
        BlobCopy chunk = {.at = int3_shift(cells.min, CHUNK_BITS), .start = batch->bytes.count};
        if (grid_encode(sim->grid, chunk_cells(chunk.at), &batch->bytes))
            chunk.size = batch->bytes.count - chunk.start;
        VEC_PUSH(&batch->chunks, chunk);
    }
    for (Bulk bulk; bulks_take_change(&sim->bulks, WATCH_SAVE, &bulk);) {
        BlobCopy copy = {bulk.kind->name, bulk.at, batch->bytes.count, 0};
        if (bulk_encode(sim, bulk, &batch->bytes))
            copy.size = batch->bytes.count - copy.start;
        VEC_PUSH(&batch->bulks, copy);
    }
    for (EntityId id = 0; entities_take_change(sim->entities, WATCH_SAVE, &id);)
        entity_copy(sim->entities, id, &batch->entities);
    workers_start(save->writer, commit, save, 1);
}

bool save_begin(Save *save, Error *error) {
    if (workers_busy(save->writer))
        return true;
    bool ok = collect(save, error);
    start_commit(save);
    return ok;
}

bool save_flush(Save *save, Error *error) {
    workers_wait(save->writer);
    collect(save, error);
    start_commit(save);
    workers_wait(save->writer);
    return collect(save, error);
}
