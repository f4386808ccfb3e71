// client/joining/entrance.h: the whole way onto a server, with no window: reaching it, checking its
// key, its password, its packs, and going on to another that it names.
#pragma once
#include "client/connection.h"
#include "net/tls.h"

#define PASSWORD_VARIABLE "PERIGEE_PASSWORD"

// The caller fills in the first five, and the entrance borrows what they point to. Another thread
// may use those that are atomic.
typedef struct {
    Network *network;
    SSL_CTX *identity;
    Visitor visitor;
    Address address;
    const char *pins;    // the file of the keys that have been met; or NULL to take any
    Fingerprint vouched; // the key that another server has said this one must prove, or nothing
    Fingerprint met;     // the key that it did prove
    Ending obstacle;     // what kept the player out
    atomic_bool cancelled, reached;
    _Atomic uint64_t fetched, to_fetch; // bytes
} Entrance;

// Returns once the player is in the world. Nothing is said to a server until its key has been
// checked. If it then asks for a password and the visitor has none, it is given the environment's.
Connection *entrance_enter(Entrance *entrance, Error *error);
// Only the beginning of that, for a caller that has more to do than wait: it returns once the key
// has been checked, and connection_update does the rest. `now` is on the connection's clock.
Connection *entrance_dial(Entrance *entrance, double now, Error *error);
// After a connection has come to ENDING_TRANSFER, makes the entrance lead to the next server, which
// entrance_enter then keeps trying for a while.
void entrance_redirect(Entrance *entrance, const Connection *ended);
