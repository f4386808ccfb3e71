// server/gate/roster.h: the players whom a verb can name: those who are here, those who have left
// since the server started, and those who have a body in its save.
#pragma once
#include "server/service.h"

typedef struct {
    Fingerprint key;
    Text name;
    IpRange household; // none, if they have not been here lately
    Peer *peer;        // NULL if they are not here now
} Someone;

extern const ServiceType roster_service;

// Takes a name, or a key, off the words. A whole key need not have been seen.
bool roster_take(const Server *server, Slice *words, Someone *found, Error *error);
// The same for a name that nothing follows.
bool roster_require(const Server *server, Slice name, Someone *found, Error *error);

// The server's own terminal, socket and window stand above its admins.
enum { RANK_HOST = AUTHORITY_ADMIN + 1 };
int roster_rank(const Console *console);
// Refuses someone whose rank is no lower than that of whoever is typing.
bool roster_check_rank(const Console *console, const Someone *someone, Error *error);
