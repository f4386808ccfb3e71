#include "store/save.h"

#include "base/os.h"
#include "base/workers.h"
#include "sim/entity_copy.h"
#include "sim/worlds.h"
#include "store/stored_entity.h"
#include "world/grid_codec.h"

#include <sqlite3.h>
#include <stdio.h>
#include <xxhash.h>

#define SAVE_APPLICATION 1347572549 // "PRGE"
#define SAVE_VERSION 3
#define STALE_SECONDS 10.0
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

// What changed in one world up to one tick. Only the writer touches it while a commit is under way.
typedef struct {
    Sim *sim;       // NULL if it needs a missing pack
    int64_t number; // of the world in the file
    WorldState state;
    BlobCopies chunks, bulks;
    Buffer bytes, entities;
} Batch;

struct Save {
    char *path;
    sqlite3 *database;
    bool made, has_world;
    bool for_rounds;
    bool outdated;   // all that the file holds is of the last round
    int version;     // of the file as it is now
    size_t left_out; // entities that could not be loaded
    Sim *sim;        // the first
    Workers *writer;
    VEC(Batch) batches; // in the order of their numbers
    size_t followed;    // how many of them have a world
    bool failed;        // the last commit
    Error error;
    bool counted;          // that is, in `health`
    double copied, stored; // when the last commit began, and the last that succeeded
    SaveHealth health;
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
    save->counted = save->health.working = true;
    save->stored = os_seconds();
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
    VEC_EACH (batch, &save->batches) {
        VEC_FREE(&batch->chunks);
        VEC_FREE(&batch->bulks);
        VEC_FREE(&batch->bytes);
        VEC_FREE(&batch->entities);
    }
    VEC_FREE(&save->batches);
    free(save->path);
    free(save);
}

bool save_has_world(const Save *save) {
    return save->has_world;
}

static sqlite3_int64 checksum(const Batch *batch, StoredEntity row) {
    uint64_t seed = XXH3_64bits_withSeed(row.archetype.bytes, row.archetype.size, row.id);
    return (sqlite3_int64)XXH3_64bits_withSeed(row.overrides.bytes, row.overrides.size,
                                               seed + (uint64_t)batch->number - 1);
}

static sqlite3_int64 text_checksum(Slice text) {
    return (sqlite3_int64)XXH3_64bits(text.bytes, text.size);
}

// The first world is already there, and the save cannot be opened without it.
static bool read_state(Save *save, sqlite3_stmt *row, Error *error) {
    Batch batch = {.number = sqlite3_column_int64(row, 0)};
    if (text_checksum(column(row, 1)) != sqlite3_column_int64(row, 2) ||
        batch.number != (int64_t)save->batches.count + 1)
        return damaged(save, "a world's row has changed", error);
    Sim *first = save->sim;
    Sim *sim =
        save->batches.count ? sim_create(first->rules, first->content, (WorldState){0}) : first;
    Json *json = json_parse(column(row, 1), error), *name = json ? json_get(json, "name") : NULL;
    bool ok = json &&
              text_set(&sim->name, slice_of(name ? json_object_get_string(name) : ""), error) &&
              fields_from_json(&world_state_fields, &sim->state, json, sim->content->names,
                               (const char *const[]){"name", "rounds", NULL}, NULL, error);
    save->for_rounds |= json && json_get(json, "rounds");
    json_object_put(json);
    sim->kind = &sim->content->worlds[sim->state.kind];
    if (sim == first && !ok)
        return error_prefix(error, "%s: needs a pack that is not loaded: ", save->path);
    if (!ok) {
        log_line("%s: the world %s needs a missing pack, and is kept for its return (%s)",
                 save->path, sim->name.bytes, error->message);
        VEC_PUSH(&first->worlds->dormant, string_copy(sim->name.bytes));
        sim_destroy(sim);
    } else if (sim != first) {
        sim->state.tick = first->state.tick; // it is behind if it has been dormant
        worlds_add(first, sim);
    }
    batch.sim = ok ? sim : NULL;
    save->followed += ok;
    VEC_PUSH(&save->batches, batch);
    return true;
}

// Every row that is read starts with its world's number.
static Batch *batch_of_row(Save *save, sqlite3_stmt *row, Error *error) {
    int64_t number = sqlite3_column_int64(row, 0);
    if (number >= 1 && number <= (int64_t)save->batches.count)
        return &save->batches.items[number - 1];
    damaged(save, "a row belongs to no world", error);
    return NULL;
}

static bool read_chunk(Save *save, sqlite3_stmt *row, Error *error) {
    Batch *batch = batch_of_row(save, row, error);
    return batch && (!batch->sim ||
                     (bytes_expand(&batch->bytes, column(row, 1), GRID_CODEC_LIMIT) &&
                      grid_decode(batch->sim->grid, buffer_slice(&batch->bytes), error)) ||
                     damaged(save, "a chunk cannot be read", error));
}

static bool read_bulk(Save *save, sqlite3_stmt *row, Error *error) {
    Batch *batch = batch_of_row(save, row, error);
    return batch && (!batch->sim ||
                     (bytes_expand(&batch->bytes, column(row, 1), GRID_CODEC_LIMIT) &&
                      bulk_decode(batch->sim, buffer_slice(&batch->bytes), error)) ||
                     damaged(save, "its land, air or fluid cannot be read", error));
}

static bool read_entity(Save *save, sqlite3_stmt *row, Error *error) {
    const Batch *batch = batch_of_row(save, row, error);
    if (!batch)
        return false;
    StoredEntity stored = {(EntityId)sqlite3_column_int64(row, 1), column(row, 2), column(row, 3)};
    if (checksum(batch, stored) != sqlite3_column_int64(row, 4))
        return damaged(save, "an entity's row has changed", error);
    Error cause;
    if (batch->sim && !stored_entity_restore(batch->sim, stored, &cause) && !save->left_out++)
        log_line("%s: entities that need a missing pack are kept for its return (%s)", save->path,
                 cause.message);
    return true;
}

static void watch(Sim *sim) {
    grid_watch(sim->grid, WATCH_SAVE);
    entities_watch(sim->entities, WATCH_SAVE);
    bulks_watch(&sim->bulks, WATCH_SAVE);
}

void save_adopt(Save *save, Sim *sim) {
    save->sim = worlds_first(sim);
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            watch(batch->sim);
}

void save_dedicate_to_rounds(Save *save) {
    assert(!save->has_world);
    save->for_rounds = true;
}

bool save_is_for_rounds(const Save *save) {
    return save->for_rounds;
}

void save_wait(Save *save) {
    workers_wait(save->writer);
}

void save_start_over(Save *save) {
    assert(save->for_rounds);
    save->outdated = true;
    save->failed = false; // what that commit lacked is no longer wanted
    save_adopt(save, save->sim);
}

static void follow_new_worlds(Save *save) {
    for (const Sims *sims = &save->sim->worlds->sims; save->followed < sims->count;) {
        Batch batch = {.sim = sims->items[save->followed++],
                       .number = (int64_t)save->batches.count + 1};
        watch(batch.sim);
        VEC_PUSH(&save->batches, batch);
    }
}

Sim *save_load(Save *save, Rulebook rules, const Content *content, Error *error) {
    Sim *first = save->sim = sim_create(rules, content, (WorldState){0});
    if (!each_row(save, "SELECT world, state, checksum FROM worlds ORDER BY world", read_state,
                  error) ||
        !(first->state.kind || damaged(save, "it holds no world", error)) ||
        (save->version > 1 &&
         !each_row(save, "SELECT world, cells FROM bulks WHERE kind = 'land'", read_bulk, error)) ||
        !each_row(save, "SELECT world, cells FROM chunks", read_chunk, error) ||
        !each_row(save,
                  "SELECT world, id, archetype, overrides, checksum FROM entities ORDER BY id",
                  read_entity, error) ||
        (save->version > 1 && !each_row(save, "SELECT world, cells FROM bulks WHERE kind != 'land'",
                                        read_bulk, error))) {
        sim_destroy(first);
        return save->sim = NULL;
    }
    save_adopt(save, first);
    VEC_EACH (each, worlds_of(first)) {
        Sim *sim = *each;
        // What was just read need not be written.
        while (grid_take_change(sim->grid, WATCH_SAVE, &(Cells){0}) ||
               entities_take_change(sim->entities, WATCH_SAVE, &(EntityId){0}) ||
               bulks_take_change(&sim->bulks, WATCH_SAVE, &(Bulk){0}))
            continue;
        // Format 1 has no air and no power grid, so it gets them as a map does.
        if (save->version == 1)
            sim_begin(sim);
        sim_settle(sim);
        worlds_share_numbers(sim);
    }
    return first;
}

static bool run(const Save *save, sqlite3_stmt *statement, Error *error) {
    bool ok = sqlite3_step(statement) == SQLITE_DONE || failed(save, error);
    sqlite3_reset(statement);
    return ok;
}

static void bind_text(sqlite3_stmt *statement, int index, Slice text) {
    sqlite3_bind_text(statement, index, text.bytes, (int)text.size, SQLITE_STATIC);
}

static bool write_state(const Save *save, const Batch *batch, Error *error) {
    sqlite3_stmt *put = prepare(save, "REPLACE INTO worlds VALUES (?3, ?1, ?2)", error);
    if (!put)
        return false;
    Json *json = fields_to_json(&world_state_fields, &batch->state,
                                fields_saved(&world_state_fields), save->sim->content->names);
    if (batch->number > 1)
        json_object_object_add(json, "name", json_object_new_string(world_name(batch->sim)));
    else if (save->for_rounds)
        json_object_object_add(json, "rounds", json_object_new_boolean(true));
    Slice text = slice_of(json_text(json));
    sqlite3_bind_int64(put, 3, batch->number);
    bind_text(put, 1, text);
    sqlite3_bind_int64(put, 2, text_checksum(text));
    bool ok = run(save, put, error);
    sqlite3_finalize(put);
    json_object_put(json);
    return ok;
}

// Both statements take X, Y and Z as 1 to 3, a bulk's kind as 5 and the world as 6.
static bool write_blobs(const Save *save, const Batch *batch, const BlobCopies *blobs,
                        const char *put_sql, const char *drop_sql, Error *error) {
    sqlite3_stmt *put = prepare(save, put_sql, error), *drop = prepare(save, drop_sql, error);
    Buffer packed = {0};
    bool ok = put && drop;
    for (size_t i = 0; ok && i < blobs->count; i++) {
        const BlobCopy *blob = &blobs->items[i];
        sqlite3_stmt *statement = blob->size ? put : drop;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            sqlite3_bind_int(statement, axis + 1, blob->at.on[axis]);
        sqlite3_bind_int64(statement, 6, batch->number);
        if (blob->size) {
            packed.count = 0;
            bytes_compress(&packed, (Slice){batch->bytes.items + blob->start, blob->size});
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

static bool write_entity(const Save *save, const Batch *batch, sqlite3_stmt *put,
                         const EntityCopy *copy, Error *error) {
    const Content *content = save->sim->content;
    Json *json = copy_to_overrides(content, copy);
    StoredEntity row = {copy->id, slice_of(content_name(content, KIND_ARCHETYPE, copy->archetype)),
                        slice_of(json_text(json))};
    bind_text(put, 2, row.archetype);
    bind_text(put, 3, row.overrides);
    sqlite3_bind_int64(put, 4, checksum(batch, row));
    bool ok = run(save, put, error);
    json_object_put(json);
    return ok;
}

// One that has travelled is dropped from one world and put in another, in either order.
static bool write_entities(const Save *save, const Batch *batch, Error *error) {
    sqlite3_stmt *put = prepare(save, "REPLACE INTO entities VALUES (?1, ?5, ?2, ?3, ?4)", error);
    sqlite3_stmt *drop = prepare(save, "DELETE FROM entities WHERE id = ?1 AND world = ?5", error);
    bool ok = put && drop;
    for (const EntityCopy *copy = NULL; ok && (copy = copies_next(&batch->entities, copy));) {
        sqlite3_bind_int64(copy->archetype ? put : drop, 1, (sqlite3_int64)copy->id);
        sqlite3_bind_int64(copy->archetype ? put : drop, 5, batch->number);
        ok = copy->archetype ? write_entity(save, batch, put, copy, error) : run(save, drop, error);
    }
    sqlite3_finalize(put);
    sqlite3_finalize(drop);
    return ok;
}

static bool write_batch(const Save *save, const Batch *batch, Error *error) {
    return write_state(save, batch, error) &&
           write_blobs(save, batch, &batch->chunks,
                       "REPLACE INTO chunks VALUES (?6, ?1, ?2, ?3, ?4)",
                       "DELETE FROM chunks WHERE (world, x, y, z) = (?6, ?1, ?2, ?3)", error) &&
           write_blobs(
               save, batch, &batch->bulks, "REPLACE INTO bulks VALUES (?6, ?1, ?2, ?3, ?4, ?5)",
               "DELETE FROM bulks WHERE (world, x, y, z, kind) = (?6, ?1, ?2, ?3, ?5)", error) &&
           write_entities(save, batch, error);
}

static void commit(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Save *save = context;
    Error *error = &save->error;
    bool ok = execute(save, "BEGIN", error) &&
              (save->version == SAVE_VERSION || execute(save, schema, error)) &&
              (!save->outdated ||
               execute(save, "DELETE FROM chunks; DELETE FROM entities; DELETE FROM bulks", error));
    VEC_EACH (batch, &save->batches)
        ok = ok && (!batch->sim || write_batch(save, batch, error));
    ok = ok && execute(save, "COMMIT", error);
    if (!ok)
        sqlite3_exec(save->database, "ROLLBACK", NULL, NULL, NULL);
    save->has_world |= ok;
    save->outdated &= !ok;
    save->version = ok ? SAVE_VERSION : save->version;
    save->failed = !ok;
}

static void mark_again(const Batch *batch) {
    Sim *sim = batch->sim;
    VEC_EACH (chunk, &batch->chunks)
        grid_mark(sim->grid, WATCH_SAVE, chunk->at);
    VEC_EACH (bulk, &batch->bulks)
        bulks_mark(&sim->bulks, (Bulk){bulk_kind(sim, slice_of(bulk->kind)), bulk->at});
    for (const EntityCopy *copy = NULL; (copy = copies_next(&batch->entities, copy));)
        entities_mark(sim->entities, WATCH_SAVE, copy->id);
}

static void count_commit(Save *save) {
    if (save->counted)
        return;
    save->counted = true;
    save->health.working = !save->failed;
    save->health.commits += !save->failed;
    save->health.failures += save->failed;
    save->stored = save->failed ? save->stored : save->copied;
}

SaveHealth save_health(Save *save) {
    if (!workers_busy(save->writer))
        count_commit(save);
    SaveHealth health = save->health;
    health.age = os_seconds() - save->stored;
    health.working &= health.age < STALE_SECONDS;
    return health;
}

// Puts back the marks of a commit that failed.
static bool collect(Save *save, Error *error) {
    count_commit(save);
    if (!save->failed)
        return true;
    save->failed = false;
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            mark_again(batch);
    return error_set(error, "could not save: %s", save->error.message);
}

static void copy_changes(Batch *batch) {
    Sim *sim = batch->sim;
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
}

static void start_commit(Save *save) {
    follow_new_worlds(save);
    VEC_EACH (batch, &save->batches)
        if (batch->sim)
            copy_changes(batch);
    save->counted = false;
    save->copied = os_seconds();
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
