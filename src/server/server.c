#include "server/server.h"

#include "server/naming.h"
#include "server/profile.h"
#include "server/realms.h"
#include "server/service.h"
#include "sim/bodiless.h"
#include "sim/worlds.h"

#include <event2/bufferevent.h>
#include <event2/event.h>

enum {
    TICKS_BETWEEN_SAVES = TICKS_PER_SECOND / 2,
    TICK_OF_SAVE = 8, // among those, apart from the recording's hashes and snapshots
    TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 2, // at the packs' files
    TICKS_OF_A_LOOK = 3,
    HELLO_TICKS = 10 * TICKS_PER_SECOND,
    HELLO_LIMIT = 8, // it says another once it has fetched the packs
    GOODBYE_TICKS = TICKS_PER_SECOND,
    FRAME_HEAD_ROOM = 16,
    BACKLOG_LIMIT = 32 << 20,
};

struct Server {
    ServerSetup setup;
    struct Config *config;
    Peers peers;
    Realms *realms;
    Services services;
    Host *host; // whose packs are watched, or NULL
    const Limits *limits;
    Profile *profile;
    uint32_t ticks;
    uint64_t joins, refusals;
    Traffic traffic;      // of those that have gone
    uint32_t quiet_until; // the tick before which a failed save is not reported again
    bool asked_to_quit;
};

static void look_at_packs_now_and_then(const Server *server) {
    if (server->host && (server->ticks + TICKS_OF_A_LOOK) % TICKS_BETWEEN_LOOKS == 0)
        host_look_at_packs(server->host);
}

static void reload_if_edited(Server *server) {
    if (!server->host || server->ticks % TICKS_BETWEEN_LOOKS || !host_packs_changed(server->host))
        return;
    const Content *before = server->setup.sim->content;
    Error error;
    if (!host_reload(server->host, &error))
        error_prepend(&error, "not reloaded: ");
    else if (server->setup.sim->content != before)
        error_write(&error, "reloaded the packs");
    else
        return;
    log_line("%s", error.message);
    peers_tell_host(&server->peers, slice_of(error.message));
}

void server_watch_packs(Server *server, Host *host) {
    server->host = host;
}

Server *server_create(ServerSetup setup) {
    return server_create_configured(setup, NULL);
}

Server *server_create_configured(ServerSetup setup, struct Config *config) {
    Server *server = NEW(Server);
    server->setup = setup;
    server->config = config;
    server->realms = realms_create(setup.sim, &server->peers, setup.listener != NULL);
    services_create(&server->services, server);
    server->limits = (const Limits *)&service_of(server, &limits_service)->values.record;
    server->profile = (Profile *)service_of(server, &profile_service);
    if (config)
        services_configure(&server->services, config);
    services_start(&server->services);
    return server;
}

const ServerSetup *server_setup(const Server *server) {
    return &server->setup;
}

struct Config *server_config(const Server *server) {
    return server->config;
}

void server_set_max_players(Server *server, int max_players) {
    server->setup.max_players = max_players;
}

const Peers *server_peers(const Server *server) {
    return &server->peers;
}

const Services *server_services(const Server *server) {
    return &server->services;
}

const Limits *server_limits(const Server *server) {
    return server->limits;
}

static void note_line(const Console *console, Slice line, bool ok) {
    if (console->moderator)
        SERVICES_CALL(&console->server->services, commanded, console->peer, line, ok);
}

Console server_console(Server *server, Peer *peer) {
    return (Console){.sim = peer ? peer->sim : server->setup.sim,
                     .save = server->setup.save,
                     .server = server,
                     .verbs = server->services.verbs.items,
                     .player = peer ? peer->entity : 0,
                     .admin = !peer || peer->authority == AUTHORITY_ADMIN,
                     .moderator = !peer || peer->authority != AUTHORITY_PLAYER,
                     .peer = peer,
                     .muted = peer && peer->muted,
                     .live = true,
                     .ran = note_line};
}

static Peer *find_peer(const Server *server, Slice *words, bool whole, Error *error) {
    Naming naming = {.words = text_trim(*words), .whole = whole};
    Peer *found = NULL;
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity && naming_offer(&naming, peer_name(*peer), (*peer)->key.digits))
            found = *peer;
    return naming_finish(&naming, words, error) ? found : NULL;
}

Peer *server_require_peer(Server *server, Slice name, Error *error) {
    return find_peer(server, &name, true, error);
}

Peer *server_take_peer(Server *server, Slice *words, Error *error) {
    return find_peer(server, words, false, error);
}

void server_drop(Server *server, Peer *peer, const char *reason) {
    if (peer->entity)
        SERVICES_CALL(&server->services, left, peer);
    EntityId entity = peer->entity;
    Sim *sim = worlds_holding(server->setup.sim, entity);
    peer->entity = 0;
    peer->dropped = true;
    peer->silence = 0;
    if (sim)
        submit_leave(sim, (Leave){entity}, NULL, &(Error){0});
    if (link_status(peer->link) == LINK_OPEN) {
        link_put(peer->link, &(Message){MESSAGE_GOODBYE, .words = {slice_of(reason)}});
        link_flush(peer->link);
    }
}

void server_destroy(Server *server, Network *network) {
    if (!server)
        return;
    VEC_EACH (peer, &server->peers)
        if (!(*peer)->dropped)
            server_drop(server, *peer, "the server has stopped");
    network_pump(network, 0);
    services_destroy(&server->services);
    VEC_EACH (peer, &server->peers)
        peer_destroy(*peer);
    VEC_FREE(&server->peers);
    realms_destroy(server->realms);
    free(server);
}

Link *server_connect_local(Server *server, Network *network) {
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    VEC_PUSH(&server->peers, peer_create(ours, true, server->limits));
    return theirs;
}

static bool check_protocol(int32_t theirs, Error *error) {
    return theirs == PROTOCOL_VERSION ||
           error_set(error, "%s (the server speaks protocol %d and this game speaks %d)",
                     theirs < PROTOCOL_VERSION
                         ? "your game is older than the server: update it to the server's "
                           "version, " PERIGEE_VERSION
                         : "the server is older than your game: ask its host to update it, or "
                           "use its version, " PERIGEE_VERSION,
                     PROTOCOL_VERSION, theirs);
}

bool server_hear_stranger(Server *server, Peer *peer, const Message *message, Error *error) {
    Sim *sim = server->setup.sim;
    const Hello *hello = &message->hello;
    bool is_hello = message->kind == MESSAGE_HELLO;
    if (!is_hello && !peer->greeted)
        return error_set(error, "the first message must be a hello");
    if (is_hello && ++peer->hellos > HELLO_LIMIT)
        return error_set(error, "too many hellos");
    if (is_hello && !check_protocol(hello->protocol, error))
        return false;
    if (is_hello && !players_check_name(text_trim(hello->name), error))
        return false;
    peer->key = peer->local ? (Fingerprint){LOCAL_KEY} : tls_peer(peer->link);
    Verdict verdict = services_hear_stranger(&server->services, peer, message, error);
    peer->greeted = true;
    if (verdict != VERDICT_PASSED)
        return verdict == VERDICT_ANSWERED;
    if (!is_hello)
        return error_set(error, "a message out of turn");
    VEC_EACH (other, &server->peers)
        if ((*other)->entity && strcmp((*other)->key.digits, peer->key.digits) == 0)
            server_drop(server, *other,
                        "your key joined from another window; give each its own with --key");
    sim = players_world(sim, slice_of(peer->key.digits));
    if (!submit_join(sim, (Join){slice_of(peer->key.digits), hello->name}, &peer->entity, error))
        return false;
    server->joins++;
    peer_welcome(peer, sim);
    SERVICES_CALL(&server->services, joined, peer);
    return true;
}

// A player who has another body, or whose body has travelled, goes with it.
static void follow_body(Server *server, Peer *peer) {
    if (!peer->entity || player_of(peer->sim->entities, sim_find(peer->sim, peer->entity)))
        return;
    Slice key = slice_of(peer->key.digits);
    Sim *sim = players_world(peer->sim, key), *before = peer->sim;
    EntityRef body = players_body(sim, key);
    if (!body.slot)
        return;
    peer->entity = body.id;
    peer_follow(peer, sim);
    if (sim == before || entity_has(sim->entities, body, &bodiless_fields))
        return;
    char *text = string_format("%s travelled to %s", sim_title(sim, sim_find(sim, peer->entity)),
                               world_name(sim));
    VEC_EACH (other, &server->peers)
        if ((*other)->entity && *other != peer)
            peer_notice(*other, text);
    free(text);
}

// What a flood holds beyond one tick's share waits, and holds up only its sender.
static bool hear(Server *server, Peer *peer, Error *error) {
    const Sim *sim = server->setup.sim;
    for (int count = 0; count < server->limits->messages_per_tick && !peer->dropped; count++) {
        follow_body(server, peer);
        Message message;
        Received received = link_receive(peer->link, sim->content,
                                         (size_t)server->limits->message_bytes, &message, error);
        if (received == RECEIVED_NOTHING)
            break;
        if (received == RECEIVED_GARBAGE)
            return error_prefix(error, "malformed message: ");
        peer->silence = 0;
        if (peer->entity ? !peer_handle(peer, server, &message, error)
                         : !server_hear_stranger(server, peer, &message, error))
            return false;
    }
    if (peer->dropped)
        return true;
    server->asked_to_quit |= peer->local && peer->asks_to_quit;
    if (!peer->local && peer->asks_to_quit)
        return error_set(error, "you have left");
    if (link_status(peer->link) == LINK_CLOSED)
        return error_set(error, "%s", link_cause(peer->link));
    if (link_backlog(peer->link) > BACKLOG_LIMIT)
        return error_set(error, "it is not reading what it is sent");
    if (!peer->local &&
        peer->silence > (peer->entity ? SILENCE_SECONDS * TICKS_PER_SECOND : HELLO_TICKS))
        return error_set(error, "it was silent for too long");
    return true;
}

static void let_in(Server *server) {
    Listener *listener = server->setup.listener;
    if (!listener)
        return;
    listener_refresh(listener);
    IpRange household;
    for (Link *link; (link = listener_take(listener, &household));) {
        // What a flood holds beyond one frame stays in its sender's memory.
        bufferevent_setwatermark(link_stream(link), EV_READ, 0,
                                 MESSAGE_BYTES_LIMIT + FRAME_HEAD_ROOM);
        Peer *peer = peer_create(link, false, server->limits);
        peer->household = household;
        VEC_PUSH(&server->peers, peer);
    }
}

static void add_traffic(Traffic *total, const Peer *peer) {
    Traffic own = peer->local ? (Traffic){0} : tls_traffic(peer->link);
    total->sent += own.sent;
    total->received += own.received;
}

// The oldest strangers go first, so that idle connections cannot keep players out. Those that have
// passed the gate, and may be fetching packs, go only if they fill half of the room.
static void clear_out(Server *server) {
    size_t strangers = 0, past_gate = 0, kept = 0, room = (size_t)server->limits->waiting;
    VEC_EACH (peer, &server->peers) {
        strangers += !(*peer)->entity;
        past_gate += !(*peer)->entity && (*peer)->greeted && !(*peer)->dropped;
    }
    VEC_EACH (each, &server->peers) {
        Peer *peer = *each;
        bool done = peer->dropped &&
                    (link_status(peer->link) != LINK_OPEN || peer->silence > GOODBYE_TICKS);
        bool has_passed = peer->greeted && !peer->dropped;
        bool in_the_way =
            !peer->entity && strangers > room && (!has_passed || past_gate > room / 2);
        if (done || in_the_way) {
            strangers--;
            past_gate -= has_passed;
            add_traffic(&server->traffic, peer);
            peer_destroy(peer);
        } else {
            server->peers.items[kept++] = peer;
        }
    }
    server->peers.count = kept;
}

static void save_now_and_then(Server *server) {
    Error error;
    if (!server->setup.save || server->ticks % TICKS_BETWEEN_SAVES != TICK_OF_SAVE ||
        save_begin(server->setup.save, &error) || server->ticks < server->quiet_until)
        return;
    server->quiet_until = server->ticks + 30 * TICKS_PER_SECOND;
    log_line("%s; trying again", error.message);
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity)
            peer_notice(*peer,
                        (*peer)->local ? error.message : "The server cannot save at present.");
}

static void hear_all(Server *server) {
    VEC_EACH (each, &server->peers) {
        Peer *peer = *each;
        Error error;
        peer->silence++;
        if (!peer->dropped && !hear(server, peer, &error)) {
            if (link_status(peer->link) == LINK_OPEN && !peer->asks_to_quit) {
                server->refusals++;
                log_line("dropped a client: %s (from %s)", error.message,
                         peer->local ? "this window" : ip_text(peer->household).bytes);
            }
            server_drop(server, peer, error.message);
        }
        if (peer->entity)
            peer_step(peer, peer->sim);
    }
}

void server_tick(Server *server) {
    Profile *profile = server->profile;
    server->ticks++;
    reload_if_edited(server);
    profile_begin_tick(profile);
    let_in(server);
    hear_all(server);
    profile_lap(profile, PART_HEARING);
    sim_tick(server->setup.sim);
    VEC_EACH (peer, &server->peers) {
        follow_body(server, *peer);
        if ((*peer)->entity && !sim_find((*peer)->sim, (*peer)->entity).slot)
            server_drop(server, *peer, "your body was removed; join again for a new one");
    }
    profile_lap(profile, PART_AFTERMATH);
    SERVICES_CALL(&server->services, tick, server->ticks);
    profile_lap(profile, PART_SERVICES);
    realms_serve(server->realms);
    profile_lap(profile, PART_TELLING);
    VEC_EACH (peer, &server->peers)
        link_flush((*peer)->link);
    clear_out(server);
    profile_lap(profile, PART_SENDING);
    // These wake other threads, which may take this one's core, and so they come last.
    save_now_and_then(server);
    profile_lap(profile, PART_SAVING);
    profile_end_tick(profile);
    look_at_packs_now_and_then(server);
}

void server_ask_to_quit(Server *server) {
    server->asked_to_quit = true;
}

bool server_asked_to_quit(const Server *server) {
    return server->asked_to_quit;
}

size_t server_largest_backlog(const Server *server) {
    size_t largest = 0;
    VEC_EACH (peer, &server->peers)
        largest = MAX(largest, link_backlog((*peer)->link));
    return largest;
}

size_t server_player_count(const Server *server) {
    size_t count = 0;
    VEC_EACH (peer, &server->peers)
        count += (*peer)->entity != 0;
    return count;
}

ServerCounts server_counts(const Server *server) {
    return (ServerCounts){server->ticks, server->joins, server->refusals};
}

Traffic server_traffic(const Server *server) {
    Traffic total = server->traffic;
    VEC_EACH (peer, &server->peers)
        add_traffic(&total, *peer);
    return total;
}
