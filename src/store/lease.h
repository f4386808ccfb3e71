// store/lease.h: one server's hold on some worlds of a shared save. Each is held by a lock, which
// ends with the connection. Whoever takes a world also strikes out the server that had it, and
// every commit begins by finding its own server, so one that comes back too late can write nothing.
#pragma once
#include "store/abroad.h"

typedef struct Lease Lease;

// What a server asks for.
typedef struct {
    const Content *content;
    const Strings *worlds; // with none, all that nobody holds
    const char *first;     // the kind that an empty save starts with
} Claim;

// Servers start, and saves are put in place, one at a time. The turn lasts until it is ended, or
// the database is closed.
bool lease_await_turn(Database *database, Error *error);
void lease_end_turn(Database *database);
// Fails if any server is running the save.
bool lease_check_vacant(Database *database, Error *error);

// It must be this server's turn.
Lease *lease_take(Database *database, Claim claim, Error *error);
// The database must still be open.
void lease_give_up(Lease *lease);

// Connects again if it must, and begins a transaction. `landed` is how many of this server's
// commits the database has, which may include one that seemed to fail.
bool lease_begin(Lease *lease, const Text *address, const Text *key, int64_t *landed, Error *error);
// That transaction has been committed.
void lease_committed(Lease *lease);
// Whether this server can never commit again.
bool lease_is_lost(const Lease *lease);
// Inside that transaction, gives a number to a world that the server has made.
bool lease_number_world(Lease *lease, const char *name, int64_t *number, Error *error);
// No other server will give out the NUMBERS_GRANTED entity numbers above `granted`, and all that
// have been given out are below them.
bool lease_grant_numbers(Lease *lease, EntityId *granted, Error *error);

// Appends them in the order of their numbers, and then those that have none.
bool lease_read_holdings(Lease *lease, Holdings *holdings, Error *error);
// Of this server, in the table `holds`.
int64_t lease_server(const Lease *lease);
