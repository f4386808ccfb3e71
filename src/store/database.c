#include "store/database.h"

#include "store/postgres.h"
#include "store/sqlite.h"

bool database_is_url(const char *place) {
    return strstr(place, "://") != NULL;
}

Database *database_open(const char *place, DatabaseUse use, Error *error) {
    return database_is_url(place) ? postgres_open(place, error)
                                  : sqlite_open(place, use, &(bool){false}, error);
}

void database_close(Database *database) {
    if (!database)
        return;
    char *name = database->name;
    database->kind->close(database);
    free(name);
}

static bool read_integer(void *context, const Tuple *row, Error *error) {
    (void)error;
    *(int64_t *)context = row->of[0].integer;
    return true;
}

bool database_integer(Database *database, const char *sql, const Tuple *values, int64_t *integer,
                      Error *error) {
    *integer = 0;
    return database_query(database, sql, values, read_integer, integer, error);
}

bool database_begin_reading(Database *database, Error *error) {
    return database_execute(
        database, database->shared ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN",
        error);
}

bool database_end(Database *database, bool ok, Error *error) {
    if (ok && database_execute(database, "COMMIT", error))
        return true;
    // The first try may only bring the news of a write that has failed.
    if (!database_execute(database, "ROLLBACK", &(Error){""}) && database->shared)
        database_execute(database, "ROLLBACK", &(Error){""});
    return false;
}

bool database_damaged(const Database *database, const char *cause, Error *error) {
    return error_set(error, "%s: the save is damaged (%s)", database->name, cause);
}

bool database_not_a_save(const Database *database, Error *error) {
    return error_set(error, "%s: not a Perigee save, or a damaged one", database->name);
}
