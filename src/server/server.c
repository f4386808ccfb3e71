#include "server/server.h"

#include "content/bundle.h"
#include "rules/air/air.h"
#include "server/peer.h"
#include "server/prefetch.h"
#include "sim/bodiless.h"
#include "sim/worlds.h"

// How far from the edge of a burst it is shown, in blocks.
#define BURST_RANGE 40.0

enum {
    TICKS_BETWEEN_SAVES = TICKS_PER_SECOND / 2,
    TICKS_BETWEEN_LOOKS = TICKS_PER_SECOND / 2, // at the packs' files
    TICKS_OF_A_LOOK = 3,
    TICKS_BETWEEN_HAZES = TICKS_PER_SECOND / 5,
    BUNDLE_PART = FRAME_LIMIT / 4,
    HELLO_TICKS = 10 * TICKS_PER_SECOND,
    GOODBYE_TICKS = TICKS_PER_SECOND,
    STRANGER_LIMIT = 256, // connections that have not joined
    CLIENT_FRAME_LIMIT = 16 << 10,
    MESSAGES_PER_TICK = 128,
    BACKLOG_LIMIT = 32 << 20,
};

// What it keeps for each world.
typedef struct {
    Observer observer;
    Server *server;
    Sim *sim;
    News news;
    Prefetch *prefetch;
} Realm;

struct Server {
    ServerSetup setup;
    VEC(Peer *) peers;
    VEC(Realm *) realms;
    Host *host;    // whose packs are watched, or NULL
    Buffer sealed; // the fields of the last news
    uint32_t ticks;
    uint32_t quiet_until; // the tick before which a failed save is not reported again
    bool asked_to_quit;
};

static void broadcast(Server *server, const Message *message) {
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity)
            link_put((*peer)->link, message);
}

// Only to those within range, and not to one who is behind: a late sound or sight is worse than
// none.
static void send_near(const Realm *realm, const Message *message, Vec3 position, double range) {
    const Sim *sim = realm->sim;
    VEC_EACH (peer, &realm->server->peers) {
        const Place *place = place_of(sim->entities, sim_find(sim, (*peer)->entity));
        if (place && vec3_distance(place->position, position) <= range &&
            link_backlog((*peer)->link) < BACKLOG_BUDGET)
            link_put((*peer)->link, message);
    }
}

static void tell_host(Server *server, Slice text) {
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity && (*peer)->local)
            link_put((*peer)->link, &(Message){MESSAGE_NOTICE, .words = {text}});
}

// What is said on a channel has been told to those who can hear it.
static void pass_on_speech(Server *server, const Said *said) {
    Slice channel = said->channel;
    if (!channel.size)
        broadcast(server, &(Message){MESSAGE_SAID, .said = *said});
    if (server->setup.listener)
        log_line("%s%.*s%s<%.*s> %.*s", channel.size ? "[" : "", SLICE_PRINT(channel),
                 channel.size ? "] " : "", SLICE_PRINT(said->name), SLICE_PRINT(said->text));
}

static void on_event(Observer *self, const FieldTable *type, const void *details) {
    const Realm *realm = (Realm *)self;
    Server *server = realm->server;
    bool logs = server->setup.listener != NULL;
    if (type == &said_fields) {
        pass_on_speech(server, details);
    } else if (type == &script_failed_fields) {
        tell_host(server, ((const ScriptFailed *)details)->message);
    } else if (type == &noise_fields) {
        const Noise *noise = details;
        send_near(realm, &(Message){MESSAGE_NOISE, .noise = *noise}, noise->position,
                  realm->sim->content->sounds[noise->sound].range);
    } else if (type == &burst_fields) {
        const Burst *burst = details;
        send_near(realm, &(Message){MESSAGE_BURST, .burst = *burst}, burst->position,
                  BURST_RANGE + (burst->kind == BURST_BLAST ? burst->size : 0));
    } else if (type == &refused_fields) {
        const Refused *refused = details;
        VEC_EACH (peer, &server->peers)
            if ((*peer)->entity == refused->entity)
                peer_refuse(*peer, refused->why);
    } else if (type == &land_changed_fields) {
        VEC_EACH (peer, &server->peers)
            if ((*peer)->entity && (*peer)->sim == realm->sim)
                peer_welcome(*peer, realm->sim);
    } else if (type == &presence_fields) {
        const Presence *presence = details;
        broadcast(server, &(Message){MESSAGE_PRESENCE, .presence = *presence});
        if (logs)
            log_line("player \"%.*s\" %s", SLICE_PRINT(presence->name),
                     presence->joined ? "joined" : "left");
    }
}

static void on_tell(Observer *self, Audience audience, const FieldTable *type,
                    const void *details) {
    const Realm *realm = (Realm *)self;
    Server *server = realm->server;
    Message message = {MESSAGE_NEWS, .envelope = envelope_seal(type, details, &server->sealed)};
    if (audience.player) {
        VEC_EACH (peer, &server->peers)
            if ((*peer)->entity == audience.player)
                link_put((*peer)->link, &message);
    } else if (audience.range > 0) {
        send_near(realm, &message, audience.position, audience.range);
    } else {
        broadcast(server, &message);
    }
}

// Wherever its players were, they are all in the first world's lobby now.
static void welcome_to_round(Server *server, Sim *first) {
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity)
            peer_welcome(*peer, first);
}

// Every number that a client knows may now mean something else, so each starts afresh.
static void on_reload(Observer *self, const Content *before) {
    Realm *realm = (Realm *)self;
    Sim *sim = realm->sim;
    prefetch_destroy(realm->prefetch);
    realm->prefetch = prefetch_create();
    news_free(&realm->news);
    news_start(&realm->news, sim);
    if (before == sim->content) {
        if (sim == realm->server->setup.sim)
            welcome_to_round(realm->server, sim);
        return;
    }
    Buffer bundle = {0};
    bundle_write(before, sim->content, BUNDLE_NO_SCRIPTS, &bundle);
    VEC_EACH (each, &realm->server->peers) {
        Peer *peer = *each;
        if (!peer->entity || peer->sim != sim)
            continue;
        for (size_t at = 0; at < bundle.count; at += BUNDLE_PART)
            link_put(peer->link,
                     &(Message){MESSAGE_PACKS, .words = {{bundle.items + at,
                                                          MIN(bundle.count - at, BUNDLE_PART)}}});
        link_put(peer->link, &(Message){MESSAGE_PACKS, .words = {{0}}});
        peer_welcome(peer, sim);
    }
    VEC_FREE(&bundle);
}

static void reload_if_edited(Server *server) {
    if (server->host && (server->ticks + TICKS_OF_A_LOOK) % TICKS_BETWEEN_LOOKS == 0)
        host_look_at_packs(server->host);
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
    tell_host(server, slice_of(error.message));
}

void server_watch_packs(Server *server, Host *host) {
    server->host = host;
}

static void on_world(Observer *self, Sim *added);

static void add_realm(Server *server, Sim *sim) {
    Realm *realm = NEW(Realm);
    *realm = (Realm){
        .observer = {.event = on_event, .tell = on_tell, .reload = on_reload, .world = on_world},
        .server = server,
        .sim = sim,
        .prefetch = prefetch_create()};
    // A save that was cut off by a crash still has its players in it.
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if (!entity_has(sim->entities, each.entity, &away_fields))
            submit_leave(sim, (Leave){each.entity.id}, NULL, &(Error){0});
    sim_observe(sim, &realm->observer);
    news_start(&realm->news, sim);
    VEC_PUSH(&server->realms, realm);
}

static void on_world(Observer *self, Sim *added) {
    add_realm(((Realm *)self)->server, added);
}

Server *server_create(ServerSetup setup) {
    Server *server = NEW(Server);
    server->setup = setup;
    VEC_EACH (each, worlds_of(setup.sim))
        add_realm(server, *each);
    return server;
}

static void drop(Server *server, Peer *peer, const char *reason) {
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
            drop(server, *peer, "the server has stopped");
    network_pump(network, 0);
    VEC_EACH (peer, &server->peers)
        peer_destroy(*peer);
    VEC_FREE(&server->peers);
    VEC_EACH (realm, &server->realms) {
        prefetch_destroy((*realm)->prefetch);
        news_free(&(*realm)->news);
        sim_unobserve((*realm)->sim, &(*realm)->observer);
        free(*realm);
    }
    VEC_FREE(&server->realms);
    VEC_FREE(&server->sealed);
    free(server);
}

Link *server_connect_local(Server *server, Network *network) {
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    VEC_PUSH(&server->peers, peer_create(ours, true));
    return theirs;
}

static bool admit(Server *server, Peer *peer, const Message *message, Error *error) {
    Sim *sim = server->setup.sim;
    const Hello *hello = &message->hello;
    if (message->kind != MESSAGE_HELLO)
        return error_set(error, "the first message must be a hello");
    if (hello->protocol != PROTOCOL_VERSION)
        return error_set(error, "the server speaks protocol %d and this game speaks %d",
                         PROTOCOL_VERSION, hello->protocol);
    if (hello->content != sim->content->hash)
        return error_set(error,
                         "the server has other packs, or other versions of them (%s): use its "
                         "version of the game and the same --pack options",
                         sim->content->pack_names.items);
    if (!players_check_name(text_trim(hello->name), error))
        return false;
    peer->key = peer->local ? (Fingerprint){"local"} : tls_peer(peer->link);
    int players = 0;
    VEC_EACH (other, &server->peers) {
        if ((*other)->entity && strcmp((*other)->key.digits, peer->key.digits) == 0)
            drop(server, *other,
                 "your key joined from another window; give each its own with --key");
        players += (*other)->entity != 0;
    }
    if (players >= server->setup.max_players)
        return error_set(error, "the server is full, with %d players", players);
    sim = players_world(sim, slice_of(peer->key.digits));
    if (!submit_join(sim, (Join){slice_of(peer->key.digits), hello->name}, &peer->entity, error))
        return false;
    peer_welcome(peer, sim);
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
    for (int count = 0; count < MESSAGES_PER_TICK; count++) {
        follow_body(server, peer);
        Message message;
        Received received =
            link_receive(peer->link, sim->content, CLIENT_FRAME_LIMIT, &message, error);
        if (received == RECEIVED_NOTHING)
            break;
        if (received == RECEIVED_GARBAGE)
            return error_prefix(error, "malformed message: ");
        peer->silence = 0;
        if (peer->entity ? !peer_handle(peer, peer->sim, server->setup.save, &message, error)
                         : !admit(server, peer, &message, error))
            return false;
    }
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
    for (Link *link; server->setup.listener && (link = listener_take(server->setup.listener));)
        VEC_PUSH(&server->peers, peer_create(link, false));
}

// The oldest strangers go first, so that idle connections cannot keep players out.
static void clear_out(Server *server) {
    size_t strangers = 0, kept = 0;
    VEC_EACH (peer, &server->peers)
        strangers += !(*peer)->entity;
    VEC_EACH (each, &server->peers) {
        Peer *peer = *each;
        bool done = peer->dropped &&
                    (link_status(peer->link) != LINK_OPEN || peer->silence > GOODBYE_TICKS);
        if (done || (!peer->entity && strangers > STRANGER_LIMIT)) {
            strangers--;
            peer_destroy(peer);
        } else {
            server->peers.items[kept++] = peer;
        }
    }
    server->peers.count = kept;
}

static void save_now_and_then(Server *server) {
    Error error;
    if (!server->setup.save || server->ticks % TICKS_BETWEEN_SAVES ||
        save_begin(server->setup.save, &error) || server->ticks < server->quiet_until)
        return;
    server->quiet_until = server->ticks + 30 * TICKS_PER_SECOND;
    log_line("%s; trying again", error.message);
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity)
            peer_notice(*peer,
                        (*peer)->local ? error.message : "The server cannot save at present.");
}

static void serve(Server *server, Realm *realm) {
    bool visited = false;
    VEC_EACH (peer, &server->peers)
        visited |= (*peer)->sim == realm->sim;
    prefetch_update(realm->prefetch, realm->sim);
    if (visited && server->ticks % TICKS_BETWEEN_HAZES == 0)
        air_refresh_haze(realm->sim);
    news_gather(&realm->news);
    VEC_EACH (peer, &server->peers)
        if ((*peer)->entity && (*peer)->sim == realm->sim)
            peer_serve(*peer, &realm->news);
}

void server_tick(Server *server) {
    Sim *sim = server->setup.sim;
    server->ticks++;
    reload_if_edited(server);
    let_in(server);
    VEC_EACH (peer, &server->peers) {
        Error error;
        (*peer)->silence++;
        if (!(*peer)->dropped && !hear(server, *peer, &error)) {
            if (link_status((*peer)->link) == LINK_OPEN && !(*peer)->asks_to_quit)
                log_line("dropped a client: %s", error.message);
            drop(server, *peer, error.message);
        }
        if ((*peer)->entity)
            peer_step(*peer, (*peer)->sim);
    }
    sim_tick(sim);
    VEC_EACH (peer, &server->peers) {
        follow_body(server, *peer);
        if ((*peer)->entity && !sim_find((*peer)->sim, (*peer)->entity).slot)
            drop(server, *peer, "your body was removed; join again for a new one");
    }
    VEC_EACH (realm, &server->realms)
        serve(server, *realm);
    save_now_and_then(server);
    VEC_EACH (peer, &server->peers)
        link_flush((*peer)->link);
    clear_out(server);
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
