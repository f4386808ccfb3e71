// net/listener.h: the port that clients connect to. Their handshakes get a share of each tick, so
// that no number of them can hold it up.
#pragma once
#include "net/ip.h"
#include "net/tls.h"

typedef struct Listener Listener;

typedef struct Doorman {
    size_t room;             // for handshakes under way; past it, the oldest is closed
    double seconds_per_tick; // that they may take together
    // Before any work is done for it. `waiting` of that household's have not been taken yet.
    bool (*admits)(struct Doorman *self, IpRange household, size_t waiting);
} Doorman;

typedef struct {
    uint64_t accepted, turned_away, failed;
    size_t waiting;
} ListenerCounts;

// Takes the port. Nobody gets in until it has an identity.
Listener *listener_open(Network *network, const Address *address, Error *error);
void listener_close(Listener *listener);
void listener_start(Listener *listener, SSL_CTX *identity);
// It is borrowed. With none, as at first, anyone is admitted at any rate.
void listener_post(Listener *listener, Doorman *doorman);

Network *listener_network(const Listener *listener);
// The one that was chosen, if port 0 was asked for.
int listener_port(const Listener *listener);
// As "host:port", with that port.
const char *listener_address(const Listener *listener);
ListenerCounts listener_counts(const Listener *listener);

// Gives the handshakes their share of another tick.
void listener_refresh(Listener *listener);
// A link whose handshake is done, and the household that it comes from; or NULL.
Link *listener_take(Listener *listener, IpRange *household);
