#include "server/storage/handover.h"

#include "sim/players.h"
#include "sim/worlds.h"
#include "store/abroad.h"

#include <stddef.h>

enum { PATIENCE_TICKS = 20 * TICKS_PER_SECOND };

// A client whose body is being looked for: one that has said hello, or whose body has just left.
typedef struct {
    Peer *peer; // which may have been destroyed since
    Fingerprint key;
    Buffer hello;   // as a message; empty if its body has left
    uint64_t asked; // only the look of a later commit can answer
    uint32_t waited;
} Waiter;

typedef struct {
    Service service;
    Usher usher;
    Abroad *abroad; // NULL unless the save is shared
    VEC(Waiter) waiters;
    const Peer *cleared; // whose hello is being heard again
} Handover;

static void wait_for_body(Handover *self, Peer *peer, const Message *hello) {
    Waiter *waiter = NULL;
    VEC_EACH (each, &self->waiters)
        waiter = each->peer == peer ? each : waiter;
    if (!waiter) {
        VEC_PUSH(&self->waiters, (Waiter){.peer = peer});
        waiter = &self->waiters.items[self->waiters.count - 1];
    }
    *waiter = (Waiter){peer, peer->key, waiter->hello, self->abroad->begun, 0};
    waiter->hello.count = 0;
    if (hello)
        message_put(&waiter->hello, hello);
    self->abroad->urgent = true;
}

static void see_off(Usher *usher, const char *key) {
    Handover *self = (Handover *)((char *)usher - offsetof(Handover, usher));
    Server *server = self->service.server;
    VEC_EACH (waiter, &self->waiters)
        if (strcmp(waiter->key.digits, key) == 0)
            waiter->asked = self->abroad->begun;
    VEC_EACH (each, server_peers(server)) {
        Peer *peer = *each;
        if (!peer->entity || strcmp(peer->key.digits, key) != 0)
            continue;
        SERVICES_CALL(server_services(server), left, peer);
        peer->entity = 0;
        wait_for_body(self, peer, NULL);
    }
}

static bool has_body_here(const Handover *self, Fingerprint key) {
    Slice digits = slice_of(key.digits);
    return players_body(players_world(server_setup(self->service.server)->sim, digits), digits)
        .slot;
}

// A body gets to another world only from one that this server knows of.
static bool could_be_elsewhere(const Abroad *abroad) {
    bool could = abroad->coming.count > 0;
    VEC_EACH (holding, &abroad->holdings)
        could |= !holding->ours;
    return could;
}

static Verdict hear_stranger(Service *service, Peer *peer, const Message *message, Error *error) {
    (void)error;
    Handover *self = (Handover *)service;
    if (!self->abroad || peer == self->cleared)
        return VERDICT_PASSED;
    if (message->kind == MESSAGE_HELLO) {
        if (has_body_here(self, peer->key) || !could_be_elsewhere(self->abroad))
            return VERDICT_PASSED;
        wait_for_body(self, peer, message);
    }
    VEC_EACH (waiter, &self->waiters)
        if (waiter->peer == peer && strcmp(waiter->key.digits, peer->key.digits) == 0)
            return VERDICT_ANSWERED;
    return VERDICT_PASSED;
}

static bool is_still_there(const Handover *self, const Waiter *waiter) {
    VEC_EACH (peer, server_peers(self->service.server))
        if (*peer == waiter->peer)
            return !(*peer)->dropped && !(*peer)->entity &&
                   strcmp((*peer)->key.digits, waiter->key.digits) == 0;
    return false;
}

static void let_in(Handover *self, const Waiter *waiter) {
    Server *server = self->service.server;
    Message hello;
    Error error = {"your body has come back to this server; join again"};
    self->cleared = waiter->peer;
    if (!waiter->hello.count ||
        !message_take(&(Reader){.rest = buffer_slice(&waiter->hello)},
                      server_setup(server)->sim->content, &hello, &error) ||
        !server_hear_stranger(server, waiter->peer, &hello, &error))
        server_drop(server, waiter->peer, error.message);
    self->cleared = NULL;
}

static void send_on(const Handover *self, Peer *peer, const Holding *there) {
    Error words;
    if (there->running && there->address.bytes[0]) {
        link_put(peer->link,
                 &(Message){MESSAGE_TRANSFER, .transfer = {slice_of(there->address.bytes),
                                                           slice_of(there->key.bytes)}});
        error_write(&words, "the world %s is run at %s", there->name.bytes, there->address.bytes);
    } else {
        error_write(&words,
                    "you belong in the world %s, which no server runs at present; try again later",
                    there->name.bytes);
    }
    server_drop(self->service.server, peer, words.message);
}

static bool is_coming(const Abroad *abroad, Fingerprint key) {
    VEC_EACH (crossing, &abroad->coming)
        VEC_EACH (aboard, &crossing->keys)
            if (strcmp(*aboard, key.digits) == 0)
                return true;
    return false;
}

static const Sighting *sighting_of(const Abroad *abroad, const Waiter *waiter) {
    VEC_EACH (sighting, &abroad->sightings)
        if (abroad->looked > waiter->asked && strcmp(sighting->key.bytes, waiter->key.digits) == 0)
            return sighting;
    return NULL;
}

// Only the server of the first world makes bodies, and only for a key that has none anywhere.
// Returns false if it must wait on.
static bool settle(Handover *self, Waiter *waiter) {
    const Abroad *abroad = self->abroad;
    const Sighting *sighting = sighting_of(abroad, waiter);
    if (has_body_here(self, waiter->key)) {
        let_in(self, waiter);
    } else if (sighting && !is_coming(abroad, waiter->key)) {
        const Holding *there = holdings_find(&abroad->holdings, slice_of(sighting->world.bytes));
        Holding nobodys = {.name = sighting->world};
        if (!there && sighting->world.bytes[0])
            there = &nobodys;
        there = there && !there->ours ? there : holdings_first(&abroad->holdings);
        if (there && !there->ours)
            send_on(self, waiter->peer, there);
        else
            let_in(self, waiter);
    } else if (++waiter->waited > PATIENCE_TICKS) {
        server_drop(
            self->service.server, waiter->peer,
            abroad->in_touch
                ? "your body has come with something that this server cannot take in; tell its host"
                : "the server has lost touch with its database; try again later");
    } else {
        waiter->peer->silence = 0;
        return false;
    }
    return true;
}

static void serve_waiters(Handover *self) {
    size_t kept = 0;
    self->abroad->sought.count = 0;
    VEC_EACH (waiter, &self->waiters) {
        if (!is_still_there(self, waiter) || settle(self, waiter)) {
            VEC_FREE(&waiter->hello);
            continue;
        }
        Sighting sought = {.world = {""}};
        text_set(&sought.key, slice_of(waiter->key.digits), &(Error){""});
        VEC_PUSH(&self->abroad->sought, sought);
        self->waiters.items[kept++] = *waiter;
    }
    self->waiters.count = kept;
}

static void stop_for_good(Server *server) {
    VEC_EACH (peer, server_peers(server))
        if (!(*peer)->dropped)
            server_drop(server, *peer, "another server has taken over from this one");
    server_ask_to_quit(server);
}

static void tick(Service *service, uint32_t ticks) {
    (void)ticks;
    Handover *self = (Handover *)service;
    Save *save = server_setup(service->server)->save;
    if (self->abroad && save_health(save).lost)
        stop_for_good(service->server);
    if (self->abroad)
        serve_waiters(self);
    if (save)
        save_keep_up(save);
}

static void start(Service *service) {
    Handover *self = (Handover *)service;
    const ServerSetup *setup = server_setup(service->server);
    if (!setup->save || !save_is_shared(setup->save))
        return;
    self->abroad = setup->sim->worlds->abroad;
    self->usher.see_off = see_off;
    self->abroad->usher = &self->usher;
}

static void stop(Service *service) {
    Handover *self = (Handover *)service;
    if (self->abroad)
        self->abroad->usher = NULL;
    VEC_EACH (waiter, &self->waiters)
        VEC_FREE(&waiter->hello);
    VEC_FREE(&self->waiters);
}

static ANSWER(answer_servers) {
    const Abroad *abroad = ((Handover *)service_of(console->server, &handover_service))->abroad;
    if (!abroad)
        return error_set(error, "this server was started without --database");
    if (!abroad->in_touch)
        return error_set(error, "the server has lost touch with its database");
    Json *worlds = json_object_new_object();
    VEC_EACH (holding, &abroad->holdings)
        if (holding->number)
            json_object_object_add(worlds, holding->name.bytes,
                                   holding->running ? json_object_new_string(holding->address.bytes)
                                                    : NULL);
    json_object_object_add(result, "servers", worlds);
    return true;
}

static const Verb verbs[] = {{"servers", "", "Where each world of a shared save is run",
                              &no_arguments_fields, .for_moderators = true, .outside_world = true,
                              .answer = answer_servers},
                             {0}};

const ServiceType handover_service = {.name = "handover",
                                      .size = sizeof(Handover),
                                      .verbs = verbs,
                                      .start = start,
                                      .stop = stop,
                                      .tick = tick,
                                      .hear_stranger = hear_stranger};
