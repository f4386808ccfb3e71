#include "store/save_copy.h"

#include "base/os.h"
#include "base/os_files.h"
#include "store/lease.h"
#include "store/sqlite.h"

#include <stdio.h>

typedef struct {
    TableReader reader;
    Database *to; // or NULL, to check the rows only
    int64_t worlds;
} Copying;

static bool copy_world(TableReader *self, int64_t world, Slice state, Error *error) {
    Copying *copying = (Copying *)self;
    copying->worlds = world;
    return !copying->to || tables_put_world(copying->to, world, state, error);
}

static bool copy_blob(TableReader *self, int64_t world, StoredBlob blob, Slice plain,
                      Error *error) {
    (void)plain;
    Database *to = ((Copying *)self)->to;
    return !to || tables_put_blob(to, world, blob, error);
}

static bool copy_entity(TableReader *self, int64_t world, StoredEntity entity, Error *error) {
    Database *to = ((Copying *)self)->to;
    return !to || tables_put_entity(to, world, entity, error);
}

// It stays as of one moment until it is closed.
static Database *open_source(const char *place, int *version, Error *error) {
    Database *from = database_open(place, DATABASE_READ, error);
    if (from && database_begin_reading(from, error) && tables_check(from, version, error) &&
        (*version || error_set(error, "%s: it holds no save", from->name)) &&
        (*version > 1 ||
         error_set(error, "%s: it is of format 1; play it once to bring it up to date",
                   from->name)))
        return from;
    database_close(from);
    return NULL;
}

// Into a transaction that has begun, and tables that are empty.
static bool copy_tables(Database *from, int version, Database *to, Error *error) {
    Copying copying = {{copy_world, copy_blob, copy_entity}, to, 0};
    Crossings crossings = {0};
    bool ok = tables_read_worlds(from, &copying.reader, error) &&
              (copying.worlds || error_set(error, "%s: it holds no save", from->name)) &&
              tables_read_contents(from, version, copying.worlds, &copying.reader, error) &&
              tables_read_crossings(from, version, &crossings, error);
    VEC_EACH (crossing, &crossings)
        ok = ok && (!to || tables_put_crossing(to, crossing, error));
    crossings_free(&crossings);
    return ok;
}

bool save_check(const char *place, Error *error) {
    int version = 0;
    Database *source = open_source(place, &version, error);
    bool ok = source && copy_tables(source, version, NULL, error);
    database_close(source);
    return ok;
}

bool save_copy_rows(const char *from, const char *path, Error *error) {
    int version = 0;
    Database *source = open_source(from, &version, error);
    Database *to = source ? sqlite_open(path, DATABASE_WRITE, &(bool){false}, error) : NULL;
    bool ok = to && database_end(to,
                                 database_execute(to, "BEGIN", error) && tables_create(to, error) &&
                                     copy_tables(source, version, to, error),
                                 error);
    database_close(to);
    database_close(source);
    return ok;
}

// A name of our own making, so it may be part of the statement.
static bool set_schema_aside(Database *to, char **kept, Error *error) {
    char *stamp = os_time_stamp();
    char *sql = string_format("ALTER SCHEMA perigee RENAME TO \"perigee-replaced-%s\"", stamp);
    bool ok = lease_check_vacant(to, error) && database_execute(to, sql, error);
    *kept = string_format("the schema perigee-replaced-%s", stamp);
    free(sql);
    free(stamp);
    return ok;
}

// With `kept`, it may replace a save.
static bool copy_to_database(const char *from, const char *url, char **kept, Error *error) {
    int version = 0, there = 0;
    int64_t worlds = 0;
    Database *source = open_source(from, &version, error);
    Database *to = source ? database_open(url, DATABASE_WRITE, error) : NULL;
    bool ok =
        to && lease_await_turn(to, error) && database_execute(to, "BEGIN", error) &&
        tables_check(to, &there, error) &&
        (!there || database_integer(to, "SELECT count(*) FROM worlds", NO_VALUES, &worlds, error));
    if (ok && worlds)
        ok = kept ? set_schema_aside(to, kept, error)
                  : error_set(error, "%s: it holds a save already, which is left as it is",
                              to->name);
    ok = to && database_end(to,
                            ok && ((there && !worlds) || tables_create(to, error)) &&
                                copy_tables(source, version, to, error),
                            error);
    database_close(to);
    database_close(source);
    return ok;
}

// The journal of a commit that was cut short belongs to the old file, and would ruin the new.
static bool set_file_aside(const char *path, const char *journal, char **kept, Error *error) {
    bool in_use = false;
    Database *lock = sqlite_open(path, DATABASE_WRITE, &in_use, error);
    char *stamp = os_time_stamp();
    *kept = string_format("%s.replaced-%s", path, stamp);
    char *kept_journal = string_format("%s-journal", *kept);
    database_close(lock);
    bool ok = !in_use && os_move_file(path, *kept, error) &&
              (os_path_kind(journal) == PATH_MISSING || os_move_file(journal, kept_journal, error));
    free(kept_journal);
    free(stamp);
    return ok;
}

static bool check_free(const char *path, Error *error) {
    return os_path_kind(path) == PATH_MISSING ||
           error_set(error, "%s: it exists already, and is left as it is", path);
}

static bool copy_to_file(const char *from, const char *path, char **kept, Error *error) {
    char *partial = string_format("%s.%08x.partial", path, (unsigned)os_random());
    char *journal = string_format("%s-journal", path);
    bool replaces = kept && os_path_kind(path) == PATH_FILE;
    bool ok = (replaces || (check_free(path, error) && check_free(journal, error))) &&
              save_copy_rows(from, partial, error) &&
              (!replaces || set_file_aside(path, journal, kept, error)) &&
              os_move_file(partial, path, error);
    if (!ok)
        remove(partial);
    free(journal);
    free(partial);
    return ok;
}

bool save_copy(const char *from, const char *to, Error *error) {
    return (database_is_url(to) ? copy_to_database : copy_to_file)(from, to, NULL, error);
}

bool save_restore(const char *backup, const char *place, char **kept, Error *error) {
    *kept = NULL;
    if (database_is_url(backup))
        return error_set(error, "a backup is a file; --copy-to copies from a database");
    return (database_is_url(place) ? copy_to_database : copy_to_file)(backup, place, kept, error);
}
