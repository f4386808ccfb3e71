// server/peer.h: one connected client: what it may ask for, and how much.
#pragma once
#include "console/console.h"
#include "net/identity.h"
#include "server/belongings.h"
#include "server/briefs.h"
#include "server/gate/limits.h"
#include "server/interest.h"
#include "server/scans.h"

typedef struct Server Server;

typedef enum { AUTHORITY_PLAYER, AUTHORITY_MODERATOR, AUTHORITY_ADMIN } Authority;
extern const char *const authority_names[];
// What stands for the key of the player in the server's own process.
#define LOCAL_KEY "local"

typedef struct Peer {
    Link *link;
    bool local;      // in the server's own process, and so its admin
    EntityId entity; // 0 until it has joined
    Sim *sim;        // the world that it was last welcomed to
    Fingerprint key;
    IpRange household;
    const Limits *limits;
    Authority authority;
    bool muted;
    bool ignored; // it has been told that it gives too many orders
    bool greeted; // its hello has been heard
    uint32_t hellos;
    bool dropped; // told goodbye, and only waiting for that to leave
    bool asks_to_quit;
    uint32_t silence;           // ticks since it was heard, or dropped
    Input inputs[INPUT_WINDOW]; // a ring of the steps not yet taken
    uint64_t received, taken;
    double step_credit, talk_credit, order_credit;
    Ack acknowledged;
    bool just_acknowledged; // at the last tick
    Interest interest;
    Belongings belongings;
    Scans scans;
    Briefs briefs;
} Peer;
typedef VEC(Peer *) Peers;

Peer *peer_create(Link *link, bool local, const Limits *limits);
void peer_destroy(Peer *peer);

// What its body is called. It must have joined.
const char *peer_name(const Peer *peer);

// Handles a message from a peer that has joined. A failure is the peer's fault.
bool peer_handle(Peer *peer, Server *server, const Message *message, Error *error);
// The lines and orders that so many ticks allow it.
void peer_earn(Peer *peer, uint32_t ticks);
// Takes the steps that are due this tick.
void peer_step(Peer *peer, Sim *sim);
// Sends it this tick.
void peer_serve(Peer *peer, News *news);
void peer_notice(Peer *peer, const char *text);
// To whoever is playing in the server's own process.
void peers_tell_host(const Peers *peers, Slice text);
void peer_refuse(Peer *peer, Slice why);
// Its entity is now another, or is in another world.
void peer_follow(Peer *peer, Sim *sim);
// It is sent the whole world afresh.
void peer_welcome(Peer *peer, Sim *sim);
