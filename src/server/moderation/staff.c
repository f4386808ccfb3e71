// What staff do in the world: watch unseen, teleport and heal; and what their panel lists.
#include "server/moderation/moderation.h"

#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/vigil.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/shift/lobby.h"
#include "rules/staff/staff.h"
#include "sim/bodiless.h"
#include "sim/worlds.h"
#include "store/ferry.h"

#include <stdio.h>

typedef struct {
    Service service;
    Observer observer;
} Staff;

static EntityRef entity_of(const Peer *peer) {
    return sim_find(moderation_world_of(peer), peer->entity);
}

static bool is_watching(const Peer *peer) {
    return vigil_of(moderation_world_of(peer)->entities, entity_of(peer));
}

// At once, and not by the server's next look, which would tell everyone of a change of world.
static void embody(const Server *server, Peer *peer, EntityId entity) {
    peer->entity = entity;
    peer_follow(peer, moderation_world_of(peer));
    calls_tell(server, peer, false, 0);
}

static bool stop_watching(const Server *server, Peer *peer, Error *error) {
    EntityId body = 0;
    if (!submit_end_vigil(moderation_world_of(peer), (EndVigil){peer->entity}, &body, error))
        return false;
    embody(server, peer, body);
    return true;
}

static Peer *require_self(const Console *console, Error *error) {
    if (!console->peer)
        error_write(error, "that is for someone who is in the game");
    return console->peer;
}

static ANSWER(answer_watch) {
    Peer *self = require_self(console, error), *target = NULL;
    Slice name = ((const Words *)arguments)->text;
    EntityId watcher = 0;
    if (!self || (name.size && !(target = server_require_peer(console->server, name, error))) ||
        !submit_keep_vigil(moderation_world_of(self),
                           (KeepVigil){self->entity, target ? target->entity : 0}, &watcher, error))
        return false;
    embody(console->server, self, watcher);
    moderation_reply(result, target ? "You follow them unseen. Move to stop." : "You are unseen.");
    return true;
}

static ANSWER(answer_unwatch) {
    Peer *self = require_self(console, error);
    moderation_reply(result, "You are back in your body.");
    return self && stop_watching(console->server, self, error);
}

typedef struct {
    Sim *sim;
    Vec3 position;
} Destination;

static Destination whereabouts(const Peer *peer) {
    Sim *sim = moderation_world_of(peer);
    return (Destination){sim, place_of(sim->entities, items_root(sim, entity_of(peer)))->position};
}

// X Y Z and perhaps a world, or else a player.
static bool read_destination(const Console *console, Slice words, Sim *usual, Destination *found,
                             Error *error) {
    Slice rest = words;
    int64_t cell[AXIS_COUNT];
    bool is_place = true;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        is_place &=
            text_to_integer(text_take_word(&rest), INT32_MIN, INT32_MAX, &cell[axis], error);
    if (!is_place) {
        const Peer *peer = server_require_peer(console->server, words, error);
        if (peer)
            *found = whereabouts(peer);
        return peer;
    }
    rest = text_trim(rest);
    *found = (Destination){rest.size ? worlds_find(usual, rest) : usual,
                           cell_foot(int3((int32_t)cell[0], (int32_t)cell[1], (int32_t)cell[2]))};
    return found->sim || error_set(error, "there is no world called %.*s", SLICE_PRINT(rest));
}

// The place is checked first, so that a refusal leaves them in their own world.
static bool teleport(Peer *peer, Destination to, Json *result, Error *error) {
    Sim *from = moderation_world_of(peer);
    EntityRef entity = entity_of(peer);
    if (applicant_of(from->entities, entity))
        return error_set(error, "%s is in the lobby", peer_name(peer));
    if (!(entity_has(from->entities, entity, &bodiless_fields)
              ? sim_check_cell(to.sim, vec3_cell(to.position), error)
              : staff_find_room(to.sim, entity.id, &to.position, error)) ||
        (to.sim != from && !ferry_send(from, entity.id, slice_of(world_name(to.sim)), error)) ||
        !submit_relocate(to.sim, (Relocate){entity.id, to.position}, NULL, error))
        return false;
    Int3 cell = sim_cell(to.sim, entity_of(peer));
    char *text = string_format("%s is at %d %d %d in %s", peer_name(peer), cell.x, cell.y, cell.z,
                               world_name(to.sim));
    moderation_reply(result, text);
    free(text);
    return true;
}

static bool teleport_by_words(const Console *console, Peer *peer, Slice words, Json *result,
                              Error *error) {
    Destination to;
    return peer && read_destination(console, words, moderation_world_of(peer), &to, error) &&
           teleport(peer, to, result, error);
}

static ANSWER(answer_goto) {
    return teleport_by_words(console, require_self(console, error),
                             ((const Words *)arguments)->text, result, error);
}

static ANSWER(answer_teleport) {
    Slice words = ((const Words *)arguments)->text;
    Peer *peer = server_take_peer(console->server, &words, error);
    return teleport_by_words(console, peer, words, result, error);
}

static ANSWER(answer_bring) {
    const Peer *self = require_self(console, error);
    Peer *peer =
        self ? server_require_peer(console->server, ((const Words *)arguments)->text, error) : NULL;
    return peer && teleport(peer, whereabouts(self), result, error);
}

static ANSWER(answer_revive) {
    Peer *peer = server_require_peer(console->server, ((const Words *)arguments)->text, error);
    EntityId body = 0;
    if (!peer ||
        !submit_resuscitate(moderation_world_of(peer), (Resuscitate){peer->entity}, &body, error))
        return false;
    if (body != peer->entity)
        embody(console->server, peer, body);
    peer_notice(peer, "The staff have healed you.");
    moderation_reply(result, "Healed.");
    return true;
}

static const char *condition_of(const Peer *peer) {
    const Sim *sim = moderation_world_of(peer);
    EntityRef entity = entity_of(peer);
    return is_watching(peer)                     ? ", watching"
           : applicant_of(sim->entities, entity) ? ", in the lobby"
           : ghosts_count_as_dead(sim, entity)   ? ", dead"
                                                 : "";
}

static void list_players(const Server *server, Peer *to) {
    VEC_EACH (each, server_peers(server)) {
        const Peer *peer = *each;
        if (!peer->entity || !entity_of(peer).slot)
            continue;
        Destination place = whereabouts(peer);
        Int3 cell = vec3_cell(place.position);
        Attendee attendee = {0};
        snprintf(attendee.name.bytes, sizeof(Text), "%s", peer_name(peer));
        snprintf(attendee.key.bytes, sizeof(Text), "%s", peer->key.digits);
        snprintf(attendee.note.bytes, sizeof(Text), "%s%s%s, at %d %d %d in %s",
                 authority_names[peer->authority], peer->muted ? ", muted" : "", condition_of(peer),
                 cell.x, cell.y, cell.z, world_name(place.sim));
        moderation_tell(to, &attendee_fields, &attendee);
    }
}

static void on_command(Observer *self, const CommandType *type, const void *arguments) {
    if (type != &enquire_command)
        return;
    const Server *server = ((Staff *)((char *)self - offsetof(Staff, observer)))->service.server;
    const Enquire *enquire = arguments;
    VEC_EACH (peer, server_peers(server)) {
        if ((*peer)->entity != enquire->entity || link_backlog((*peer)->link) >= BACKLOG_BUDGET)
            continue;
        calls_tell(server, *peer, true, enquire->call);
        votes_tell(server, *peer);
        if ((*peer)->authority)
            list_players(server, *peer);
    }
}

static void start(Service *self) {
    Staff *staff = (Staff *)self;
    staff->observer = (Observer){.command = on_command};
    moderation_observe(self->server, &staff->observer);
}

static void stop(Service *self) {
    moderation_unobserve(self->server, &((Staff *)self)->observer);
}

// A role can be taken away, and a crash can leave someone watching who no longer has one.
static void tick(Service *self, uint32_t ticks) {
    (void)ticks;
    VEC_EACH (sim, worlds_of(server_setup(self->server)->sim)) {
        if (!entities_first((*sim)->entities, &vigil_fields).slot)
            continue;
        VEC_EACH (peer, server_peers(self->server))
            if ((*peer)->entity && !(*peer)->authority && (*peer)->sim == *sim &&
                is_watching(*peer))
                stop_watching(self->server, *peer, &(Error){""});
    }
}

static void left(Service *self, Peer *peer) {
    if (is_watching(peer))
        stop_watching(self->server, peer, &(Error){""});
}

#define FOR_STAFF &words_fields, .for_moderators = true

static const Verb verbs[] = {
    {"watch", "[NAME]", "Leave your body and fly unseen, or follow a player so", FOR_STAFF,
     .optional = 1, .answer = answer_watch},
    {"unwatch", "", "Go back to your body", &no_arguments_fields, .for_moderators = true,
     .answer = answer_unwatch},
    {"goto", "NAME|X Y Z [WORLD]", "Go to a player or a place", FOR_STAFF, .answer = answer_goto},
    {"bring", "NAME", "Fetch a player to you", FOR_STAFF, .answer = answer_bring},
    {"teleport", "NAME NAME|X Y Z [WORLD]", "Send a player to another, or to a place", FOR_STAFF,
     .answer = answer_teleport},
    {"revive", "NAME", "Heal a player, and bring them back if they are dead", FOR_STAFF,
     .answer = answer_revive},
    {0},
};

const ServiceType staff_service = {
    .name = "staff",
    .summary = "Watching, teleporting and healing",
    .size = sizeof(Staff),
    .verbs = verbs,
    .start = start,
    .stop = stop,
    .tick = tick,
    .left = left,
};
