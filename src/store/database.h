// store/database.h: what saves need of a database, be it an SQLite file or PostgreSQL. Statements
// are constants with $1, $2 and so on for their values. One thread at a time may use one.
#pragma once
#include "base/error.h"

typedef enum { VALUE_NULL, VALUE_INTEGER, VALUE_TEXT, VALUE_BYTES } ValueType;

// A text need not be UTF-8. In a row, the member that does not apply is 0 or empty.
typedef struct {
    ValueType type;
    int64_t integer;
    Slice bytes;
} Value;

enum { VALUE_LIMIT = 8 };
// Of a statement, or of a row.
typedef struct {
    Value of[VALUE_LIMIT];
    int count;
} Tuple;

#define VALUES(...) (&(Tuple){{__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)})
#define NO_VALUES (&(Tuple){.count = 0})

static inline Value integer_value(int64_t integer) {
    return (Value){VALUE_INTEGER, integer, {"", 0}};
}

static inline Value text_value(Slice text) {
    return (Value){VALUE_TEXT, 0, text.size ? text : (Slice){"", 0}};
}

static inline Value bytes_value(Slice bytes) {
    return (Value){VALUE_BYTES, 0, text_value(bytes).bytes};
}

// The row lasts until this returns. It must not use the same database.
typedef bool (*RowReader)(void *context, const Tuple *row, Error *error);

typedef struct Database Database;

typedef struct {
    bool (*execute)(Database *self, const char *sql, Error *error);
    bool (*write)(Database *self, const char *sql, const Tuple *values, Error *error);
    bool (*query)(Database *self, const char *sql, const Tuple *values, RowReader read,
                  void *context, Error *error);
    void (*close)(Database *self);
} DatabaseKind;

struct Database {
    const DatabaseKind *kind;
    char *name;  // for messages; it holds no password
    bool shared; // it is PostgreSQL
};

// To write is to make a file that is missing, and to keep every other process out of it.
typedef enum { DATABASE_READ, DATABASE_WRITE } DatabaseUse;

// A place is a path or a URL.
bool database_is_url(const char *place);
Database *database_open(const char *place, DatabaseUse use, Error *error);
void database_close(Database *database);

// Any number of statements that have no values.
static inline bool database_execute(Database *database, const char *sql, Error *error) {
    return database->kind->execute(database, sql, error);
}

// For use inside a transaction. It need not wait, so its failure may be that of a later call.
static inline bool database_write(Database *database, const char *sql, const Tuple *values,
                                  Error *error) {
    return database->kind->write(database, sql, values, error);
}

static inline bool database_query(Database *database, const char *sql, const Tuple *values,
                                  RowReader read, void *context, Error *error) {
    return database->kind->query(database, sql, values, read, context, error);
}

// The first column of the last row, or 0 if there is none. A truth is 0 or 1.
bool database_integer(Database *database, const char *sql, const Tuple *values, int64_t *integer,
                      Error *error);
// Begins a transaction in which every query sees the same moment.
bool database_begin_reading(Database *database, Error *error);
// Commits if all was `ok`, and otherwise rolls back. Returns whether it has committed.
bool database_end(Database *database, bool ok, Error *error);

// These two fill the error, and return false.
bool database_damaged(const Database *database, const char *cause, Error *error);
bool database_not_a_save(const Database *database, Error *error);
