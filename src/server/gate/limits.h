// server/gate/limits.h: how much any client, or any address, may ask of a server.
#pragma once
#include "base/fields.h"
#include "net/ip.h"

enum { MESSAGE_BYTES_LIMIT = 64 << 10 };

#define LIMITS_FIELDS(X, S)                                                                       \
    X(S, INT, waiting,                                                                            \
      "Connections in a handshake, and as many again that have not joined; the oldest is closed", \
      RANGE(1, 4096))                                                                             \
    X(S, REAL, handshake_ms, "Of each tick, that handshakes may take; the rest wait",             \
      RANGE(0.1, 20))                                                                             \
    X(S, INT, waiting_per_address, "Connections from one address that have not joined",           \
      RANGE(1, 4096))                                                                             \
    X(S, INT, players_per_address, "Players from one address, besides staff", RANGE(1, 10000))    \
    X(S, INT, connections_per_minute, "New ones from one address", RANGE(1, 100000))              \
    X(S, BOOL, limit_loopback, "Hold this machine to those three as well", PLAIN)                 \
    X(S, INT, guesses_per_minute, "Wrong passwords from one address", RANGE(1, 1000))             \
    X(S, INT, message_bytes, "The largest frame from a client; a larger one drops it",            \
      RANGE(4096, MESSAGE_BYTES_LIMIT))                                                           \
    X(S, INT, messages_per_tick, "Read from one client; the rest wait", RANGE(8, 1024))           \
    X(S, REAL, lines_per_second, "Of chat and console, from one player", RANGE(0.01, 100))        \
    X(S, INT, lines_saved, "How many of those may come at once", RANGE(1, 1000))                  \
    X(S, REAL, orders_per_second, "Things that one player does with their hands", RANGE(1, 300))  \
    X(S, INT, orders_saved, "How many of those may come at once", RANGE(1, 1000))
DECLARE_FIELDS(Limits, limits, LIMITS_FIELDS);

extern const struct ServiceType limits_service;

static inline bool limits_apply_to(const Limits *limits, IpRange household) {
    return limits->limit_loopback || !ip_is_loopback(household);
}
