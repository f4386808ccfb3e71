#include "store/sqlite.h"

#include "base/os.h"
#include "base/table.h"

#include <sqlite3.h>

// A commit waits for one step of a backup at most.
enum { PAGES_PER_STEP = 256 };
#define SECONDS_BETWEEN_STEPS 0.002

typedef struct {
    Database base;
    sqlite3 *file;
    Table statements; // by the address of their text
} Sqlite;

static bool failed(const Sqlite *self, Error *error) {
    const char *name = self->base.name, *cause = sqlite3_errmsg(self->file);
    switch (sqlite3_errcode(self->file) & 0xff) {
    case SQLITE_BUSY:
        return error_set(error, "%s: the save is in use by another program", name);
    case SQLITE_NOTADB:
        return database_not_a_save(&self->base, error);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
        return database_damaged(&self->base, cause, error);
    case SQLITE_CANTOPEN:
        return error_set(
            error, "%s: it must be a file in a folder that exists and that you may write to", name);
    default:
        return error_set(error, "%s: %s", name, cause);
    }
}

static bool execute(Database *database, const char *sql, Error *error) {
    const Sqlite *self = (Sqlite *)database;
    return sqlite3_exec(self->file, sql, NULL, NULL, NULL) == SQLITE_OK || failed(self, error);
}

static sqlite3_stmt *prepare(Sqlite *self, const char *sql, const Tuple *values) {
    Key key = key_of((uintptr_t)sql);
    sqlite3_stmt *statement = table_pointer(&self->statements, key);
    if (!statement && sqlite3_prepare_v2(self->file, sql, -1, &statement, NULL) != SQLITE_OK)
        return NULL;
    table_set_pointer(&self->statements, key, statement);
    // SQLite numbers them in the order that they come, whatever they are called.
    for (int at = 1; at <= sqlite3_bind_parameter_count(statement); at++) {
        const Value *value = &values->of[sqlite3_bind_parameter_name(statement, at)[1] - '1'];
        int size = (int)value->bytes.size;
        if (value->type == VALUE_INTEGER)
            sqlite3_bind_int64(statement, at, value->integer);
        else if (value->type == VALUE_TEXT)
            sqlite3_bind_text(statement, at, value->bytes.bytes, size, SQLITE_STATIC);
        else
            sqlite3_bind_blob(statement, at, value->bytes.bytes, size, SQLITE_STATIC);
    }
    return statement;
}

static Tuple row_of(sqlite3_stmt *statement) {
    Tuple row = {.count = sqlite3_column_count(statement)};
    for (int i = 0; i < row.count; i++) {
        if (sqlite3_column_type(statement, i) == SQLITE_INTEGER) {
            row.of[i] = integer_value(sqlite3_column_int64(statement, i));
            continue;
        }
        const char *bytes = sqlite3_column_blob(statement, i);
        row.of[i] = bytes_value((Slice){bytes, (size_t)sqlite3_column_bytes(statement, i)});
    }
    return row;
}

static bool query(Database *database, const char *sql, const Tuple *values, RowReader read,
                  void *context, Error *error) {
    Sqlite *self = (Sqlite *)database;
    sqlite3_stmt *statement = prepare(self, sql, values);
    bool ok = statement || failed(self, error);
    for (int status; ok && (status = sqlite3_step(statement)) != SQLITE_DONE;) {
        ok = status == SQLITE_ROW || failed(self, error);
        if (ok && read) {
            Tuple row = row_of(statement);
            ok = read(context, &row, error);
        }
    }
    sqlite3_reset(statement);
    return ok;
}

static bool write_row(Database *database, const char *sql, const Tuple *values, Error *error) {
    return query(database, sql, values, NULL, NULL, error);
}

static void close_file(Database *database) {
    Sqlite *self = (Sqlite *)database;
    TABLE_EACH (entry, &self->statements)
        sqlite3_finalize(entry->pointer);
    table_free(&self->statements);
    sqlite3_close(self->file);
    free(self);
}

static const DatabaseKind kind = {execute, write_row, query, close_file};

Database *sqlite_open(const char *path, DatabaseUse use, bool *in_use, Error *error) {
    Sqlite *self = NEW(Sqlite);
    self->base = (Database){&kind, string_copy(path), false};
    // With a folder in front, no name means anything special to SQLite.
    char *plain = string_format("%s%s", path[0] == '/' ? "" : "./", path);
    // Even a reader may have to undo a commit that a crash cut short.
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_FULLMUTEX |
                (use == DATABASE_WRITE ? SQLITE_OPEN_CREATE : 0);
    // SQLite would take a file of one byte for an empty one, and overwrite it. A rollback journal,
    // unlike a write-ahead log, leaves each commit in the one file.
    bool ok =
        (os_file_size(path) != 1 || database_not_a_save(&self->base, error)) &&
        (use == DATABASE_WRITE || os_path_kind(path) != PATH_MISSING ||
         error_set(error, "%s: there is no such file", path)) &&
        (sqlite3_open_v2(plain, &self->file, flags, NULL) == SQLITE_OK || failed(self, error)) &&
        (use == DATABASE_READ ||
         execute(&self->base, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK", error));
    free(plain);
    *in_use = !ok && self->file && sqlite3_errcode(self->file) == SQLITE_BUSY;
    if (!ok)
        database_close(&self->base);
    return ok ? &self->base : NULL;
}

// Commits that are made on the same connection go into the copy too, so it never starts again. The
// last step holds that connection, and so must not wait for the disk.
bool sqlite_back_up(Database *database, const char *path, Error *error) {
    Sqlite *copy = (Sqlite *)sqlite_open(path, DATABASE_WRITE, &(bool){false}, error);
    bool ok = copy && execute(&copy->base, "PRAGMA synchronous = OFF", error);
    sqlite3_backup *backup =
        ok ? sqlite3_backup_init(copy->file, "main", ((Sqlite *)database)->file, "main") : NULL;
    int status = backup ? SQLITE_OK : SQLITE_ERROR;
    while (status == SQLITE_OK || status == SQLITE_BUSY || status == SQLITE_LOCKED) {
        os_sleep(SECONDS_BETWEEN_STEPS);
        status = sqlite3_backup_step(backup, PAGES_PER_STEP);
    }
    sqlite3_backup_finish(backup);
    ok = ok && (status == SQLITE_DONE || error_set(error, "%s: %s", path, sqlite3_errstr(status)));
    database_close(copy ? &copy->base : NULL);
    return ok;
}
