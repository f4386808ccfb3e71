#include "store/exchange.h"

// Of the worlds that are not this server's. The rules know these archetypes by name too.
#define FOREIGN_RECORDS                                                                  \
    " FROM entities WHERE (archetype IN ('research/record', 'notes/tally') OR"           \
    " (archetype = 'notes/story' AND position('\"keepsake\"'::bytea IN overrides) > 0))" \
    " AND world NOT IN (SELECT world FROM holds WHERE server = $1 AND world IS NOT NULL)"

#define TRADE(a, b)               \
    do {                          \
        __typeof__(a) held = (a); \
        (a) = (b);                \
        (b) = held;               \
    } while (0)

void exchange_free(Exchange *exchange) {
    lease_give_up(exchange->lease);
    crossings_free(&exchange->leaving);
    crossings_free(&exchange->coming);
    VEC_FREE(&exchange->arrived);
    VEC_FREE(&exchange->holdings);
    VEC_FREE(&exchange->sightings);
    foreign_records_free(&exchange->records);
}

// What a failed commit held is still there.
void exchange_pack(Exchange *exchange) {
    Abroad *abroad = exchange->abroad;
    VEC_EACH (crossing, &abroad->leaving)
        VEC_PUSH(&exchange->leaving, *crossing);
    VEC_EACH (number, &abroad->arrived)
        VEC_PUSH(&exchange->arrived, *number);
    abroad->leaving.count = abroad->arrived.count = exchange->sightings.count = 0;
    VEC_EACH (sought, &abroad->sought)
        VEC_PUSH(&exchange->sightings, *sought);
    exchange->address = abroad->address;
    exchange->key = abroad->key;
    exchange->wants_numbers = abroad->wants_numbers && !abroad->granted;
    exchange->begun = ++abroad->begun;
    exchange->in_touch = abroad->urgent = false;
}

static void forget_leaving(Exchange *exchange) {
    Crossings *leaving = &exchange->leaving;
    for (size_t i = 0; i < leaving->count; i++) {
        if (i < exchange->tried)
            crossing_free(&leaving->items[i]);
        else
            leaving->items[i - exchange->tried] = leaving->items[i];
    }
    leaving->count -= exchange->tried;
    exchange->tried = 0;
}

// A commit whose answer was lost may have landed all the same. Rows can be written twice, but a
// crossing may have been let in by now, and would then come again.
bool exchange_begin(Exchange *exchange, Error *error) {
    int64_t landed = 0;
    if (!(exchange->lease
              ? lease_begin(exchange->lease, &exchange->address, &exchange->key, &landed, error)
              : database_execute(exchange->database, "BEGIN", error)))
        return false;
    if (landed > exchange->tried_with)
        forget_leaving(exchange);
    exchange->tried = exchange->leaving.count;
    exchange->tried_with = landed;
    bool ok = true;
    VEC_EACH (crossing, &exchange->leaving)
        ok = ok && tables_put_crossing(exchange->database, crossing, error);
    VEC_EACH (number, &exchange->arrived)
        ok = ok && tables_drop_crossing(exchange->database, *number, error);
    return ok;
}

void exchange_committed(Exchange *exchange) {
    if (exchange->lease)
        lease_committed(exchange->lease);
    forget_leaving(exchange);
    exchange->arrived.count = 0;
}

static bool find_body(const Exchange *exchange, Sighting *sighting, Error *error) {
    int64_t world = 0;
    if (!database_integer(exchange->database,
                          "SELECT world FROM entities WHERE player = $1 ORDER BY world DESC",
                          VALUES(text_value(slice_of(sighting->key.bytes))), &world, error))
        return false;
    VEC_EACH (holding, &exchange->holdings)
        if (world && holding->number == world)
            sighting->world = holding->name;
    VEC_EACH (crossing, &exchange->coming)
        VEC_EACH (key, &crossing->keys)
            if (strcmp(*key, sighting->key.bytes) == 0)
                sighting->world = crossing->world;
    return true;
}

static bool read_record(void *context, const Tuple *row, Error *error) {
    (void)error;
    ForeignRecords *records = context;
    VEC_PUSH(records, (ForeignRecord){(EntityId)row->of[0].integer, row->of[1].integer,
                                      string_format("%.*s", SLICE_PRINT(row->of[2].bytes)),
                                      string_format("%.*s", SLICE_PRINT(row->of[3].bytes))});
    return true;
}

static bool read_records(Exchange *exchange, Error *error) {
    const Tuple *server = VALUES(integer_value(lease_server(exchange->lease)));
    int64_t digest = 0;
    if (!database_integer(exchange->database, "SELECT bit_xor(checksum)" FOREIGN_RECORDS, server,
                          &digest, error))
        return false;
    if (digest == exchange->digest)
        return true;
    foreign_records_free(&exchange->records);
    exchange->records_are_new =
        database_query(exchange->database,
                       "SELECT id, checksum, archetype, overrides" FOREIGN_RECORDS " ORDER BY id",
                       server, read_record, &exchange->records, error);
    exchange->digest = exchange->records_are_new ? digest : ~digest;
    return exchange->records_are_new;
}

// All as of one moment, in which a body is either in a world or in a crossing.
bool exchange_look(Exchange *exchange, int version, Error *error) {
    Database *database = exchange->database;
    crossings_free(&exchange->coming);
    exchange->holdings.count = 0;
    bool ok =
        database_begin_reading(database, error) &&
        tables_read_crossings(database, version, &exchange->coming, error) &&
        (!exchange->lease || (lease_read_holdings(exchange->lease, &exchange->holdings, error) &&
                              read_records(exchange, error)));
    VEC_EACH (sighting, &exchange->sightings)
        ok = ok && find_body(exchange, sighting, error);
    exchange->in_touch = database_end(database, ok, error) &&
                         (!exchange->wants_numbers ||
                          lease_grant_numbers(exchange->lease, &exchange->granted, error));
    return exchange->in_touch;
}

static bool is_awaited(const Abroad *abroad, const Crossing *crossing) {
    const Holding *holding = holdings_find(&abroad->holdings, slice_of(crossing->world.bytes));
    VEC_EACH (number, &abroad->arrived) // while that look was under way
        if (*number == crossing->number)
            return false;
    return !abroad->shared || (holding && holding->ours);
}

void exchange_unpack(Exchange *exchange) {
    Abroad *abroad = exchange->abroad;
    abroad->in_touch = exchange->in_touch;
    if (!exchange->in_touch)
        return;
    abroad->looked = exchange->begun;
    TRADE(abroad->holdings, exchange->holdings);
    TRADE(abroad->sightings, exchange->sightings);
    crossings_free(&abroad->coming);
    VEC_EACH (crossing, &exchange->coming) {
        if (is_awaited(abroad, crossing))
            VEC_PUSH(&abroad->coming, *crossing);
        else
            crossing_free(crossing);
    }
    exchange->coming.count = 0;
    if (exchange->records_are_new)
        TRADE(abroad->records, exchange->records);
    abroad->records_are_new |= exchange->records_are_new;
    exchange->records_are_new = false;
    if (exchange->wants_numbers)
        abroad->granted = exchange->granted;
}
