#include "server/gate/limits.h"

#include "base/os_server.h"
#include "server/gate/throttle.h"
#include "server/service.h"

// For the save, logs, recordings and so on.
enum { SPARE_DESCRIPTORS = 128 };

DEFINE_FIELDS(Limits, limits, LIMITS_FIELDS, .waiting = 512, .handshake_ms = 10,
              .waiting_per_address = 32, .players_per_address = 32, .connections_per_minute = 120,
              .guesses_per_minute = 5, .message_bytes = 16 << 10, .messages_per_tick = 128,
              .lines_per_second = 1, .lines_saved = 8, .orders_per_second = 15, .orders_saved = 30);

// What a player had left when they went, so that joining again earns them nothing.
typedef struct {
    uint64_t key;
    uint32_t ticks;
    double talk, orders;
} Leftover;
enum { LEFTOVER_SLOTS = 1024 };

typedef struct {
    Service service;
    Doorman doorman;
    Throttle connections;
    Leftover leftovers[LEFTOVER_SLOTS];
} Limiter;

static bool admits(Doorman *doorman, IpRange household, size_t waiting) {
    Limiter *self = (Limiter *)((char *)doorman - offsetof(Limiter, doorman));
    const Server *server = self->service.server;
    const Limits *limits = server_limits(server);
    if (!limits_apply_to(limits, household))
        return true;
    uint32_t now = server_counts(server).ticks;
    if (!throttle_allows(&self->connections, household, now, limits->connections_per_minute))
        return false;
    VEC_EACH (peer, server_peers(server))
        waiting += !(*peer)->entity && ip_equal((*peer)->household, household);
    if (waiting >= (size_t)limits->waiting_per_address)
        return false;
    throttle_count(&self->connections, household, now, limits->connections_per_minute);
    return true;
}

static void start(Service *service) {
    Limiter *self = (Limiter *)service;
    const ServerSetup *setup = server_setup(service->server);
    const Limits *limits = server_limits(service->server);
    if (!setup->listener)
        return;
    self->doorman = (Doorman){(size_t)limits->waiting, limits->handshake_ms / 1000, admits};
    listener_post(setup->listener, &self->doorman);
    int wanted = setup->max_players + 2 * limits->waiting + SPARE_DESCRIPTORS,
        allowed = os_allow_descriptors(wanted);
    if (allowed < wanted)
        log_line("%d players may need %d open files, and the system allows %d: raise ulimit -Hn",
                 setup->max_players, wanted, allowed);
}

static void reconfigured(Service *service, const SectionValues *before) {
    (void)before;
    start(service);
}

static uint64_t key_of_player(const Peer *peer) {
    return names_key(slice_of(peer->key.digits)).low;
}

static void left(Service *service, Peer *peer) {
    uint64_t key = key_of_player(peer);
    ((Limiter *)service)->leftovers[key % LEFTOVER_SLOTS] = (Leftover){
        key, server_counts(service->server).ticks, peer->talk_credit, peer->order_credit};
}

static void joined(Service *service, Peer *peer) {
    uint64_t key = key_of_player(peer);
    const Leftover *leftover = &((Limiter *)service)->leftovers[key % LEFTOVER_SLOTS];
    if (leftover->key != key || peer->local)
        return;
    peer->talk_credit = leftover->talk;
    peer->order_credit = leftover->orders;
    peer_earn(peer, server_counts(service->server).ticks - leftover->ticks);
}

static void stop(Service *service) {
    Listener *listener = server_setup(service->server)->listener;
    if (listener)
        listener_post(listener, NULL);
    throttle_free(&((Limiter *)service)->connections);
}

const ServiceType limits_service = {
    .name = "limits",
    .summary = "What one client may ask for. An address is one of IPv4, or a /64 of IPv6",
    .size = sizeof(Limiter),
    .settings = &limits_fields,
    .start = start,
    .reconfigured = reconfigured,
    .stop = stop,
    .joined = joined,
    .left = left};
