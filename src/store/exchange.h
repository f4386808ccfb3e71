// store/exchange.h: the part of a commit that is about other servers. The tick packs it from an
// Abroad, the writer writes and looks, and the tick unpacks it; never two of those at once.
#pragma once
#include "store/lease.h"

typedef struct {
    Abroad *abroad;
    Database *database;
    Lease *lease; // NULL for a file

    Text address, key;
    uint64_t begun;
    Crossings leaving;
    size_t tried;       // that many of those were in a commit that may have failed
    int64_t tried_with; // how many commits had landed before that one
    VEC(int64_t) arrived;
    bool wants_numbers;

    bool in_touch;
    Holdings holdings;
    Crossings coming;
    Sightings sightings;
    ForeignRecords records;
    bool records_are_new;
    int64_t digest; // of those
    EntityId granted;
} Exchange;

void exchange_free(Exchange *exchange);

void exchange_pack(Exchange *exchange);
// Begins the transaction, and writes what has left and what has come.
bool exchange_begin(Exchange *exchange, Error *error);
void exchange_committed(Exchange *exchange);
// Reads what other servers have done. Outside any transaction.
bool exchange_look(Exchange *exchange, int version, Error *error);
void exchange_unpack(Exchange *exchange);
