#include "server/realms.h"

#include "content/bundle.h"
#include "rules/air/air.h"
#include "server/prefetch.h"
#include "sim/worlds.h"

// How far from the edge of a burst it is shown, in blocks.
#define BURST_RANGE 40.0

enum { TICKS_BETWEEN_HAZES = TICKS_PER_SECOND / 5, BUNDLE_PART = FRAME_LIMIT / 4 };

// What is kept for each world.
typedef struct {
    Observer observer;
    Realms *realms;
    Sim *sim;
    News news;
    Prefetch *prefetch;
} Realm;

struct Realms {
    Sim *first;
    const Peers *peers;
    bool logs;
    VEC(Realm *) all;
    Buffer sealed; // the fields of the last news
    uint32_t ticks;
};

static void broadcast(Realms *realms, const Message *message) {
    VEC_EACH (peer, realms->peers)
        if ((*peer)->entity)
            link_put((*peer)->link, message);
}

// Only to those within range, and not to one who is behind: a late sound or sight is worse than
// none.
static void send_near(const Realm *realm, const Message *message, Vec3 position, double range) {
    const Sim *sim = realm->sim;
    VEC_EACH (peer, realm->realms->peers) {
        const Place *place = place_of(sim->entities, sim_find(sim, (*peer)->entity));
        if (place && vec3_distance(place->position, position) <= range &&
            link_backlog((*peer)->link) < BACKLOG_BUDGET)
            link_put((*peer)->link, message);
    }
}

// What is said on a channel has been told to those who can hear it.
static void pass_on_speech(Realms *realms, const Said *said) {
    Slice channel = said->channel;
    if (!channel.size)
        broadcast(realms, &(Message){MESSAGE_SAID, .said = *said});
    if (realms->logs)
        log_line("%s%.*s%s<%.*s> %.*s", channel.size ? "[" : "", SLICE_PRINT(channel),
                 channel.size ? "] " : "", SLICE_PRINT(said->name), SLICE_PRINT(said->text));
}

static void on_event(Observer *self, const FieldTable *type, const void *details) {
    const Realm *realm = (Realm *)self;
    Realms *realms = realm->realms;
    bool logs = realms->logs;
    if (type == &said_fields) {
        pass_on_speech(realms, details);
    } else if (type == &script_failed_fields) {
        peers_tell_host(realms->peers, ((const ScriptFailed *)details)->message);
    } else if (type == &noise_fields) {
        const Noise *noise = details;
        send_near(realm,
                  &(Message){MESSAGE_NOISE, .noise = {noise->sound, vec3_coarse(noise->position)}},
                  noise->position, realm->sim->content->sounds[noise->sound].range);
    } else if (type == &burst_fields) {
        const Burst *burst = details;
        send_near(realm, &(Message){MESSAGE_BURST, .burst = *burst}, burst->position,
                  BURST_RANGE + (burst->kind == BURST_BLAST ? burst->size : 0));
    } else if (type == &refused_fields) {
        const Refused *refused = details;
        VEC_EACH (peer, realms->peers)
            if ((*peer)->entity == refused->entity)
                peer_refuse(*peer, refused->why);
    } else if (type == &land_changed_fields) {
        VEC_EACH (peer, realms->peers)
            if ((*peer)->entity && (*peer)->sim == realm->sim)
                peer_welcome(*peer, realm->sim);
    } else if (type == &presence_fields) {
        const Presence *presence = details;
        broadcast(realms, &(Message){MESSAGE_PRESENCE, .presence = *presence});
        if (logs)
            log_line("player \"%.*s\" %s", SLICE_PRINT(presence->name),
                     presence->joined ? "joined" : "left");
    }
}

static void on_tell(Observer *self, Audience audience, const FieldTable *type,
                    const void *details) {
    const Realm *realm = (Realm *)self;
    Realms *realms = realm->realms;
    Message message = {MESSAGE_NEWS, .envelope = envelope_seal(type, details, &realms->sealed)};
    if (audience.player) {
        VEC_EACH (peer, realms->peers)
            if ((*peer)->entity == audience.player)
                link_put((*peer)->link, &message);
    } else if (audience.range > 0) {
        send_near(realm, &message, audience.position, audience.range);
    } else {
        broadcast(realms, &message);
    }
}

// Wherever its players were, they are all in the first world's lobby now.
static void welcome_to_round(Realms *realms, Sim *first) {
    VEC_EACH (peer, realms->peers)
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
        if (sim == realm->realms->first)
            welcome_to_round(realm->realms, sim);
        return;
    }
    Buffer bundle = {0};
    bundle_write(before, sim->content, BUNDLE_NO_SCRIPTS, &bundle);
    VEC_EACH (each, realm->realms->peers) {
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

static void on_world(Observer *self, Sim *added);

static void add_realm(Realms *realms, Sim *sim) {
    Realm *realm = NEW(Realm);
    *realm = (Realm){
        .observer = {.event = on_event, .tell = on_tell, .reload = on_reload, .world = on_world},
        .realms = realms,
        .sim = sim,
        .prefetch = prefetch_create()};
    // A save that was cut off by a crash still has its players in it.
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if (!entity_has(sim->entities, each.entity, &away_fields))
            submit_leave(sim, (Leave){each.entity.id}, NULL, &(Error){0});
    sim_observe(sim, &realm->observer);
    news_start(&realm->news, sim);
    VEC_PUSH(&realms->all, realm);
}

static void on_world(Observer *self, Sim *added) {
    add_realm(((Realm *)self)->realms, added);
}

Realms *realms_create(Sim *first, const Peers *peers, bool logs) {
    Realms *realms = NEW(Realms);
    *realms = (Realms){.first = first, .peers = peers, .logs = logs};
    VEC_EACH (each, worlds_of(first))
        add_realm(realms, *each);
    return realms;
}

void realms_destroy(Realms *realms) {
    VEC_EACH (realm, &realms->all) {
        prefetch_destroy((*realm)->prefetch);
        news_free(&(*realm)->news);
        sim_unobserve((*realm)->sim, &(*realm)->observer);
        free(*realm);
    }
    VEC_FREE(&realms->all);
    VEC_FREE(&realms->sealed);
    free(realms);
}

static void serve(Realm *realm, uint32_t ticks) {
    bool visited = false;
    VEC_EACH (peer, realm->realms->peers)
        visited |= (*peer)->sim == realm->sim;
    prefetch_update(realm->prefetch, realm->sim);
    if (visited && ticks % TICKS_BETWEEN_HAZES == 1) // not on the tick of a save or a snapshot
        air_refresh_haze(realm->sim);
    news_gather(&realm->news);
    VEC_EACH (peer, realm->realms->peers)
        if ((*peer)->entity && (*peer)->sim == realm->sim)
            peer_serve(*peer, &realm->news);
}

void realms_serve(Realms *realms) {
    realms->ticks++;
    VEC_EACH (realm, &realms->all)
        serve(*realm, realms->ticks);
}
