#include "store/tables.h"

#include "world/grid_codec.h"

#include <xxhash.h>

enum { SAVE_APPLICATION = 1347572549 }; // "PRGE"
_Static_assert(SAVE_VERSION == 4, "both schemas give the version");

// SQLite notices damage to its own structures only, so each row has a checksum.
static const char file_schema[] =
    "CREATE TABLE IF NOT EXISTS worlds (world INTEGER PRIMARY KEY, state TEXT, checksum INTEGER);"
    "CREATE TABLE IF NOT EXISTS chunks (world INTEGER, x INTEGER, y INTEGER, z INTEGER,"
    " cells BLOB, PRIMARY KEY (world, x, y, z));"
    "CREATE TABLE IF NOT EXISTS entities (id INTEGER PRIMARY KEY, world INTEGER, archetype TEXT,"
    " overrides TEXT, checksum INTEGER);"
    "CREATE TABLE IF NOT EXISTS bulks (world INTEGER, x INTEGER, y INTEGER, z INTEGER,"
    " cells BLOB, kind TEXT, PRIMARY KEY (world, kind, x, y, z));"
    "CREATE TABLE IF NOT EXISTS crossings (number INTEGER PRIMARY KEY, tick INTEGER, load BLOB,"
    " checksum INTEGER);"
    "PRAGMA application_id = 1347572549; PRAGMA user_version = 4";

// `servers` and `holds` are store/lease.c's. Pages are left half empty, so that a row which changes
// twice a second stays in its own, and touches no index.
static const char shared_schema[] =
    "CREATE SCHEMA IF NOT EXISTS perigee;"
    "CREATE TABLE save (version BIGINT, numbers BIGINT); INSERT INTO save VALUES (4, 0);"
    "CREATE TABLE worlds (world BIGINT PRIMARY KEY, state BYTEA, checksum BIGINT);"
    "CREATE TABLE chunks (world BIGINT, x BIGINT, y BIGINT, z BIGINT, cells BYTEA,"
    " PRIMARY KEY (world, x, y, z));"
    "CREATE TABLE entities (id BIGINT PRIMARY KEY, world BIGINT, archetype BYTEA, overrides BYTEA,"
    " checksum BIGINT, player BYTEA) WITH (fillfactor = 50);"
    "CREATE INDEX ON entities (archetype); CREATE INDEX ON entities (player) WHERE player IS NOT "
    "NULL;"
    "CREATE TABLE bulks (world BIGINT, x BIGINT, y BIGINT, z BIGINT, cells BYTEA, kind BYTEA,"
    " PRIMARY KEY (world, kind, x, y, z));"
    "CREATE TABLE crossings (number BIGINT PRIMARY KEY, tick BIGINT, load BYTEA, checksum BIGINT);"
    "CREATE TABLE servers (server BIGINT PRIMARY KEY, commits BIGINT, seen TIMESTAMPTZ,"
    " address BYTEA, key BYTEA);"
    "CREATE TABLE holds (name BYTEA PRIMARY KEY, server BIGINT, world BIGINT)";

void crossing_free(Crossing *crossing) {
    VEC_FREE(&crossing->manifest);
    strings_free(&crossing->keys);
}

void crossings_free(Crossings *crossings) {
    VEC_EACH (crossing, crossings)
        crossing_free(crossing);
    VEC_FREE(crossings);
}

static bool check_file(Database *database, int64_t *version, Error *error) {
    int64_t application = 0, tables = 0, sound = 0;
    if (!database_integer(database, "PRAGMA application_id", NO_VALUES, &application, error) ||
        !database_integer(database, "PRAGMA user_version", NO_VALUES, version, error) ||
        !database_integer(database, "SELECT count(*) FROM sqlite_schema", NO_VALUES, &tables,
                          error))
        return false;
    if ((application || *version || tables) && (application != SAVE_APPLICATION || *version < 1))
        return database_not_a_save(database, error);
    return *version > SAVE_VERSION ||
           (database_integer(database,
                             "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)",
                             NO_VALUES, &sound, error) &&
            (sound || database_damaged(database, "its structure is broken", error)));
}

static bool check_shared(Database *database, int64_t *version, Error *error) {
    int64_t tables = 0, ours = 0;
    if (!database_integer(database, "SELECT count(*) FROM pg_tables WHERE schemaname = 'perigee'",
                          NO_VALUES, &tables, error) ||
        !database_integer(database, "SELECT to_regclass('perigee.save') IS NOT NULL", NO_VALUES,
                          &ours, error) ||
        (ours &&
         !database_integer(database, "SELECT version FROM save", NO_VALUES, version, error)))
        return false;
    return !tables || *version > 0 || database_not_a_save(database, error);
}

bool tables_check(Database *database, int *version, Error *error) {
    int64_t found = 0;
    if (!(database->shared ? check_shared : check_file)(database, &found, error))
        return false;
    *version = (int)found;
    return found <= SAVE_VERSION ||
           error_set(error, "%s: saved by a newer Perigee (format %d; this one reads up to %d)",
                     database->name, *version, SAVE_VERSION);
}

bool tables_create(Database *database, Error *error) {
    return database_execute(database, database->shared ? shared_schema : file_schema, error);
}

bool tables_empty(Database *database, Error *error) {
    return database_execute(
        database,
        "DELETE FROM chunks; DELETE FROM entities; DELETE FROM bulks; DELETE FROM crossings",
        error);
}

static int64_t checksum(Slice bytes, uint64_t seed) {
    return (int64_t)XXH3_64bits_withSeed(bytes.bytes, bytes.size, seed);
}

static int64_t entity_checksum(int64_t world, StoredEntity entity) {
    return checksum(entity.overrides,
                    (uint64_t)checksum(entity.archetype, entity.id) + (uint64_t)world - 1);
}

typedef struct {
    const Database *database;
    TableReader *reader;
    int64_t worlds;
    Buffer plain;
    Crossings *crossings;
} Reading;

static bool read_world(void *context, const Tuple *row, Error *error) {
    Reading *reading = context;
    if (checksum(row->of[1].bytes, 0) != row->of[2].integer ||
        row->of[0].integer != ++reading->worlds)
        return database_damaged(reading->database, "a world's row has changed", error);
    return reading->reader->world(reading->reader, reading->worlds, row->of[1].bytes, error);
}

bool tables_read_worlds(Database *database, TableReader *reader, Error *error) {
    return database_query(database, "SELECT world, state, checksum FROM worlds ORDER BY world",
                          NO_VALUES, read_world, &(Reading){database, .reader = reader}, error);
}

static bool check_world(const Reading *reading, int64_t world, Error *error) {
    return (world >= 1 && world <= reading->worlds) ||
           database_damaged(reading->database, "a row belongs to no world", error);
}

static bool read_blob(void *context, const Tuple *row, Error *error) {
    Reading *reading = context;
    const Value *of = row->of;
    StoredBlob blob = {of[5].bytes,
                       int3((int32_t)of[1].integer, (int32_t)of[2].integer, (int32_t)of[3].integer),
                       of[4].bytes};
    return check_world(reading, of[0].integer, error) &&
           (bytes_expand(&reading->plain, blob.cells, GRID_CODEC_LIMIT) ||
            database_damaged(reading->database, "blocks, land, air or fluid cannot be read",
                             error)) &&
           reading->reader->blob(reading->reader, of[0].integer, blob,
                                 buffer_slice(&reading->plain), error);
}

static bool read_entity(void *context, const Tuple *row, Error *error) {
    const Reading *reading = context;
    int64_t world = row->of[0].integer;
    StoredEntity entity = {(EntityId)row->of[1].integer, row->of[2].bytes, row->of[3].bytes};
    return check_world(reading, world, error) &&
           (entity_checksum(world, entity) == row->of[4].integer ||
            database_damaged(reading->database, "an entity's row has changed", error)) &&
           reading->reader->entity(reading->reader, world, entity, error);
}

bool tables_read_contents(Database *database, int version, int64_t worlds, TableReader *reader,
                          Error *error) {
    static const struct {
        const char *sql;
        RowReader read;
        int since; // the version
    } steps[] = {
        {"SELECT world, x, y, z, cells, kind FROM bulks WHERE kind = 'land'", read_blob, 2},
        {"SELECT world, x, y, z, cells, '' FROM chunks", read_blob, 1},
        {"SELECT world, id, archetype, overrides, checksum FROM entities ORDER BY id", read_entity,
         1},
        {"SELECT world, x, y, z, cells, kind FROM bulks WHERE kind != 'land'", read_blob, 2},
    };
    Reading reading = {database, reader, .worlds = worlds};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(steps); i++)
        ok = version < steps[i].since ||
             database_query(database, steps[i].sql, NO_VALUES, steps[i].read, &reading, error);
    VEC_FREE(&reading.plain);
    return ok;
}

static bool read_crossing(void *context, const Tuple *row, Error *error) {
    const Reading *reading = context;
    Crossing crossing = {row->of[0].integer, .tick = (uint64_t)row->of[1].integer};
    Reader load = {.rest = row->of[2].bytes};
    if (checksum(load.rest, (uint64_t)crossing.number + crossing.tick) != row->of[3].integer ||
        !text_set(&crossing.from, take_slice(&load), error) ||
        !text_set(&crossing.world, take_slice(&load), error) ||
        !text_set(&crossing.route, take_slice(&load), error))
        return database_damaged(reading->database, "a crossing's row has changed", error);
    crossing.hail = take_unsigned(&load);
    Slice manifest = take_slice(&load);
    buffer_append(&crossing.manifest, manifest.bytes, manifest.size);
    while (reader_has_more(&load)) {
        Slice key = take_slice(&load);
        VEC_PUSH(&crossing.keys, string_format("%.*s", SLICE_PRINT(key)));
    }
    VEC_PUSH(reading->crossings, crossing);
    return true;
}

bool tables_read_crossings(Database *database, int version, Crossings *crossings, Error *error) {
    return version < 4 ||
           database_query(
               database, "SELECT number, tick, load, checksum FROM crossings ORDER BY tick",
               NO_VALUES, read_crossing, &(Reading){database, .crossings = crossings}, error);
}

bool tables_put_world(Database *database, int64_t world, Slice state, Error *error) {
    return database_write(
        database,
        "INSERT INTO worlds VALUES ($1, $2, $3)"
        " ON CONFLICT (world) DO UPDATE SET state = $2, checksum = $3",
        VALUES(integer_value(world), text_value(state), integer_value(checksum(state, 0))), error);
}

bool tables_put_blob(Database *database, int64_t world, StoredBlob blob, Error *error) {
    static const char *const statements[2][2] = {
        {"DELETE FROM chunks WHERE (world, x, y, z) = ($1, $2, $3, $4)",
         "INSERT INTO chunks VALUES ($1, $2, $3, $4, $5)"
         " ON CONFLICT (world, x, y, z) DO UPDATE SET cells = $5"},
        {"DELETE FROM bulks WHERE (world, x, y, z, kind) = ($1, $2, $3, $4, $6)",
         "INSERT INTO bulks VALUES ($1, $2, $3, $4, $5, $6)"
         " ON CONFLICT (world, kind, x, y, z) DO UPDATE SET cells = $5"}};
    return database_write(database, statements[blob.kind.size > 0][blob.cells.size > 0],
                          VALUES(integer_value(world), integer_value(blob.at.x),
                                 integer_value(blob.at.y), integer_value(blob.at.z),
                                 bytes_value(blob.cells), text_value(blob.kind)),
                          error);
}

// A shared save notes whose body it is, so that any server can find that.
static bool put_shared_entity(Database *database, Tuple *values, Error *error) {
    static const char wanted[] = "\"player\":";
    Slice text = values->of[3].bytes;
    bool mentions = false;
    for (size_t at = 0; !mentions && at + strlen(wanted) <= text.size; at++)
        mentions = text.bytes[at] == '"' && memcmp(text.bytes + at, wanted, strlen(wanted)) == 0;
    Json *json = mentions ? json_parse(text, error) : NULL;
    Json *player = json ? json_get(json, "player") : NULL,
         *key = player ? json_get(player, "key") : NULL;
    values->of[values->count++] =
        key ? text_value(slice_of(json_object_get_string(key))) : (Value){.type = VALUE_NULL};
    bool ok = database_write(
        database,
        "INSERT INTO entities VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id)"
        " DO UPDATE SET (world, archetype, overrides, checksum, player) = ($2, $3, $4, $5, $6)",
        values, error);
    json_object_put(json);
    return ok;
}

bool tables_put_entity(Database *database, int64_t world, StoredEntity entity, Error *error) {
    Tuple *values = VALUES(integer_value((int64_t)entity.id), integer_value(world),
                           text_value(entity.archetype), text_value(entity.overrides),
                           integer_value(entity_checksum(world, entity)));
    return database->shared
               ? put_shared_entity(database, values, error)
               : database_write(database, "REPLACE INTO entities VALUES ($1, $2, $3, $4, $5)",
                                values, error);
}

// One that has travelled is dropped from one world and put in another, in either order.
bool tables_drop_entity(Database *database, int64_t world, EntityId id, Error *error) {
    return database_write(database, "DELETE FROM entities WHERE id = $1 AND world = $2",
                          VALUES(integer_value((int64_t)id), integer_value(world)), error);
}

bool tables_put_crossing(Database *database, const Crossing *crossing, Error *error) {
    Buffer load = {0};
    put_slice(&load, slice_of(crossing->from.bytes));
    put_slice(&load, slice_of(crossing->world.bytes));
    put_slice(&load, slice_of(crossing->route.bytes));
    put_unsigned(&load, crossing->hail);
    put_slice(&load, buffer_slice(&crossing->manifest));
    VEC_EACH (key, &crossing->keys)
        put_slice(&load, slice_of(*key));
    int64_t sum = checksum(buffer_slice(&load), (uint64_t)crossing->number + crossing->tick);
    bool ok = database_write(database, "INSERT INTO crossings VALUES ($1, $2, $3, $4)",
                             VALUES(integer_value(crossing->number),
                                    integer_value((int64_t)crossing->tick),
                                    bytes_value(buffer_slice(&load)), integer_value(sum)),
                             error);
    VEC_FREE(&load);
    return ok;
}

bool tables_drop_crossing(Database *database, int64_t number, Error *error) {
    return database_write(database, "DELETE FROM crossings WHERE number = $1",
                          VALUES(integer_value(number)), error);
}
