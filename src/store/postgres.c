#include "store/postgres.h"

#include <libpq-fe.h>

// The numbers of types, which PostgreSQL has fixed for ever.
enum { TYPE_BOOL = 16, TYPE_BYTEA = 17, TYPE_INT8 = 20, TYPE_INT4 = 23 };
enum { BINARY = 1, PIPELINE_LIMIT = 1024 };

// A machine that has lost its power closes no connection, and a program that hangs closes none
// either. These free their locks.
static const char session[] = "SET search_path = perigee;"
                              "SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2;"
                              "SET tcp_keepalives_count = 3; SET tcp_user_timeout = '10s';"
                              "SET idle_session_timeout = '60s';"
                              "SET idle_in_transaction_session_timeout = '60s';"
                              "SET default_transaction_isolation = 'read committed'";

typedef struct {
    Database base;
    char *url;
    PGconn *link;         // or NULL
    int unanswered;       // writes
    const char *prepared; // the text of the last of those
} Postgres;

// libpq's messages have several lines, of which the first says most.
static bool report(const Postgres *self, const char *message, Error *error) {
    message = message && *message ? message : "the connection is lost";
    return error_set(error, "%s: %.*s", self->base.name, (int)strcspn(message, "\n"), message);
}

static bool failed(const Postgres *self, Error *error) {
    return report(self, self->link ? PQerrorMessage(self->link) : NULL, error);
}

static bool check(const Postgres *self, const PGresult *result, Error *error) {
    if (!result)
        return failed(self, error);
    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    return PQresultStatus(result) != PGRES_FATAL_ERROR ||
           report(self, cause ? cause : PQresultErrorMessage(result), error);
}

bool postgres_is_connected(const Database *database) {
    return PQstatus(((const Postgres *)database)->link) == CONNECTION_OK;
}

void postgres_disconnect(Database *database) {
    Postgres *self = (Postgres *)database;
    PQfinish(self->link);
    self->link = NULL;
    self->unanswered = 0;
    self->prepared = NULL;
}

// Waits for the writes that are on their way. Each answer is followed by NULL.
static bool settle(Postgres *self, Error *error) {
    if (!self->unanswered)
        return true;
    bool sent = PQpipelineSync(self->link), ok = sent || failed(self, error), done = false;
    for (int nulls = 0; sent && !done && nulls < 2 && postgres_is_connected(&self->base);) {
        PGresult *result = PQgetResult(self->link);
        nulls = result ? 0 : nulls + 1;
        done = result && PQresultStatus(result) == PGRES_PIPELINE_SYNC;
        ok = ok && (!result || check(self, result, error));
        PQclear(result);
    }
    self->unanswered = 0;
    self->prepared = NULL;
    if (done && PQexitPipelineMode(self->link))
        return ok;
    ok = ok && failed(self, error);
    postgres_disconnect(&self->base);
    return ok;
}

static bool execute(Database *database, const char *sql, Error *error) {
    Postgres *self = (Postgres *)database;
    if (!settle(self, error))
        return false;
    PGresult *result = PQexec(self->link, sql);
    bool ok = check(self, result, error);
    PQclear(result);
    return ok;
}

typedef struct {
    Oid types[VALUE_LIMIT];
    const char *bytes[VALUE_LIMIT];
    int sizes[VALUE_LIMIT], formats[VALUE_LIMIT];
    char integers[VALUE_LIMIT][sizeof(int64_t)];
} Parameters;

static void encode(const Tuple *values, Parameters *out) {
    for (int i = 0; i < values->count; i++) {
        const Value *value = &values->of[i];
        bool is_integer = value->type == VALUE_INTEGER;
        for (int byte = 0; byte < 8; byte++)
            out->integers[i][byte] = (char)((uint64_t)value->integer >> 8 * (7 - byte));
        out->types[i] = is_integer ? TYPE_INT8 : TYPE_BYTEA;
        out->bytes[i] = is_integer ? out->integers[i] : value->bytes.bytes;
        out->sizes[i] = is_integer ? 8 : (int)value->bytes.size;
        out->formats[i] = BINARY;
    }
}

static Tuple row_of(const PGresult *result) {
    Tuple row = {.count = PQnfields(result)};
    for (int i = 0; i < row.count; i++) {
        Slice bytes = {PQgetvalue(result, 0, i), (size_t)PQgetlength(result, 0, i)};
        Oid type = PQftype(result, i);
        row.of[i] = bytes_value(bytes);
        if (type != TYPE_INT8 && type != TYPE_INT4 && type != TYPE_BOOL)
            continue;
        uint64_t bits = 0;
        for (size_t byte = 0; byte < bytes.size; byte++)
            bits = bits << 8 | (uint8_t)bytes.bytes[byte];
        row.of[i] = integer_value(type == TYPE_INT4 ? (int32_t)bits : (int64_t)bits);
    }
    return row;
}

// Writes go out one after another, so a commit costs few round trips however much it holds.
static bool write_row(Database *database, const char *sql, const Tuple *values, Error *error) {
    Postgres *self = (Postgres *)database;
    Parameters given;
    encode(values, &given);
    if (!(self->unanswered++ || PQenterPipelineMode(self->link)) ||
        !(self->prepared == sql ||
          PQsendPrepare(self->link, "", sql, values->count, given.types)) ||
        !PQsendQueryPrepared(self->link, "", values->count, given.bytes, given.sizes, given.formats,
                             BINARY)) {
        failed(self, error);
        postgres_disconnect(database);
        return false;
    }
    self->prepared = sql;
    return self->unanswered < PIPELINE_LIMIT || settle(self, error);
}

// Rows come one at a time, so that a large save is never in memory twice.
static bool query(Database *database, const char *sql, const Tuple *values, RowReader read,
                  void *context, Error *error) {
    Postgres *self = (Postgres *)database;
    Parameters given;
    encode(values, &given);
    if (!settle(self, error))
        return false;
    if (!PQsendQueryParams(self->link, sql, values->count, given.types, given.bytes, given.sizes,
                           given.formats, BINARY))
        return failed(self, error);
    PQsetSingleRowMode(self->link);
    bool ok = true;
    for (PGresult *result; (result = PQgetResult(self->link)); PQclear(result)) {
        ok = ok && check(self, result, error);
        if (ok && PQresultStatus(result) == PGRES_SINGLE_TUPLE) {
            Tuple row = row_of(result);
            ok = read(context, &row, error);
        }
    }
    return ok;
}

static void close_link(Database *database) {
    Postgres *self = (Postgres *)database;
    // The server would free them only a moment after this program has gone on.
    execute(database, "SELECT pg_advisory_unlock_all()", &(Error){""});
    PQfinish(self->link);
    free(self->url);
    free(self);
}

static const DatabaseKind kind = {execute, write_row, query, close_link};

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

bool postgres_connect(Database *database, Error *error) {
    Postgres *self = (Postgres *)database;
    postgres_disconnect(database);
    // The URL comes last, so that it may set any of these otherwise.
    const char *const keys[] = {"fallback_application_name",
                                "connect_timeout",
                                "keepalives_idle",
                                "keepalives_interval",
                                "tcp_user_timeout",
                                "dbname",
                                NULL};
    const char *const values[] = {"perigee", "5", "4", "2", "10000", self->url, NULL};
    self->link = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(self->link, ignore_notice, NULL);
    if ((postgres_is_connected(database) || failed(self, error)) &&
        execute(database, session, error))
        return true;
    postgres_disconnect(database);
    return false;
}

static const char *setting(const PQconninfoOption *options, const char *keyword) {
    while (options->keyword && strcmp(options->keyword, keyword) != 0)
        options++;
    return options->val ? options->val : "";
}

// libpq's own complaints quote the URL. It would also take the rest of a password that holds an @
// or a / for a host or a database, and those are shown.
char *postgres_name(const char *url, Error *error) {
    const char *rest = strstr(url, "://"), *at = strrchr(url, '@');
    bool plain = rest &&
                 (strncmp(url, "postgresql://", 13) == 0 || strncmp(url, "postgres://", 11) == 0) &&
                 (!at || at == rest + 3 + strcspn(rest + 3, "@/?"));
    PQconninfoOption *options = plain ? PQconninfoParse(url, NULL) : NULL;
    if (!options) {
        error_write(error, "a database is given as postgresql://USER:PASSWORD@HOST:PORT/NAME, with "
                           "%%40 for an @ in any of those, %%2F for /, %%3F for ? and %%25 for %%");
        return NULL;
    }
    const char *user = setting(options, "user"), *port = setting(options, "port");
    char *name =
        string_format("postgresql://%s%s%s%s%s/%s", user, *user ? "@" : "",
                      setting(options, "host"), *port ? ":" : "", port, setting(options, "dbname"));
    PQconninfoFree(options);
    return name;
}

Database *postgres_open(const char *url, Error *error) {
    char *name = postgres_name(url, error);
    if (!name)
        return NULL;
    Postgres *self = NEW(Postgres);
    *self = (Postgres){{&kind, name, true}, .url = string_copy(url)};
    if (postgres_connect(&self->base, error))
        return &self->base;
    database_close(&self->base);
    return NULL;
}
