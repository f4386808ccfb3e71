#include "server/moderation/moderation.h"

#include "sim/worlds.h"

#include <inttypes.h>

void moderation_tell(Peer *peer, const FieldTable *type, const void *record) {
    Buffer room = {0};
    link_put(peer->link, &(Message){MESSAGE_NEWS, .envelope = envelope_seal(type, record, &room)});
    VEC_FREE(&room);
}

Sim *moderation_world_of(const Peer *peer) {
    Sim *sim = worlds_holding(peer->sim, peer->entity);
    return sim ? sim : peer->sim;
}

const char *moderation_typist(const Console *console) {
    return console->peer ? peer_name(console->peer) : "Host";
}

void moderation_list(Json *lines, uint64_t number, char *text) {
    char *key = string_format("%" PRIu64, number);
    json_object_object_add(lines, key, json_object_new_string(text));
    free(key);
    free(text);
}

static void on_world(Observer *self, Sim *added) {
    sim_observe(added, self);
}

void moderation_observe(const Server *server, Observer *observer) {
    observer->world = on_world;
    VEC_EACH (sim, worlds_of(server_setup(server)->sim))
        sim_observe(*sim, observer);
}

void moderation_unobserve(const Server *server, const Observer *observer) {
    VEC_EACH (sim, worlds_of(server_setup(server)->sim))
        sim_unobserve(*sim, observer);
}
