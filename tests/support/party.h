// support/party.h: a server and its clients over TLS on loopback, on a clock that the test moves.
#pragma once
#include "client/connection.h"
#include "server/server.h"
#include "support/relay.h"
#include "support/scenario.h"

enum { GUEST_LIMIT = 8, FRAMES_PER_TICK = 4 };
#define FRAME_SECONDS (TICK_SECONDS / FRAMES_PER_TICK)

typedef struct {
    Connection *connection; // NULL once it has left
    Relay *relay;
    bool ended;
    Error trouble; // why it ended
} Guest;

typedef struct {
    Scenario world;
    Network *network;
    Listener *listener;
    SSL_CTX *identity;
    Server *server;
    Guest guests[GUEST_LIMIT];
    int guest_count;
    int64_t frames;
} Party;

// Takes over the world.
Party *party_start(Scenario world, int max_players);
void party_end(Party *party);

// An open link that has said nothing yet. Links with the same `key` prove the same key.
Link *party_dial(Party *party, const char *key, int port);
// Returns once the guest is ready or has been refused. Its connection runs through its relay.
Guest *party_join(Party *party, const char *key, const char *name);
void party_leave(Guest *guest);
void party_frame(Party *party);
void party_wait(Party *party, double seconds);
// All the lines that it has heard since the last call. The caller frees them.
char *guest_heard(Guest *guest);
