#include "server/gate/roster.h"

#include "console/verbs.h"
#include "server/gate/gate.h"
#include "server/naming.h"
#include "sim/worlds.h"

#include <stdio.h>

enum { DEPARTED_LIMIT = 2048, DEPARTED_SHOWN = 30 };

typedef struct {
    Service service;
    VEC(Someone) departed; // the latest last
} Roster;

static Someone someone_of(const char *key, const char *name) {
    Someone someone = {0};
    snprintf(someone.key.digits, sizeof someone.key.digits, "%.64s", key);
    snprintf(someone.name.bytes, sizeof someone.name.bytes, "%s", name);
    return someone;
}

static Someone present(Peer *peer) {
    Someone someone = someone_of(peer->key.digits, peer_name(peer));
    someone.household = peer->household;
    someone.peer = peer;
    return someone;
}

static const Roster *roster_of(const Server *server) {
    return (const Roster *)service_of(server, &roster_service);
}

static void forget(Roster *roster, Someone *entry) {
    memmove(entry, entry + 1,
            (size_t)(roster->departed.items + --roster->departed.count - entry) * sizeof *entry);
}

static void joined(Service *service, Peer *peer) {
    Roster *roster = (Roster *)service;
    VEC_EACH (entry, &roster->departed)
        if (strcmp(entry->key.digits, peer->key.digits) == 0)
            forget(roster, entry);
}

static void left(Service *service, Peer *peer) {
    Roster *roster = (Roster *)service;
    if (roster->departed.count == DEPARTED_LIMIT)
        forget(roster, roster->departed.items);
    Someone someone = present(peer);
    someone.peer = NULL;
    VEC_PUSH(&roster->departed, someone);
}

static void stop(Service *service) {
    VEC_FREE(&((Roster *)service)->departed);
}

static void offer_bodies(const Sim *sim, Naming *naming, Someone *found) {
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        const char *key = player_of(sim->entities, each.entity)->key.bytes,
                   *name = sim_title(sim, each.entity);
        if (naming_offer(naming, name, key))
            *found = someone_of(key, name);
    }
}

// Of equal matches for one key the first is kept, so those who are here come first.
bool roster_take(const Server *server, Slice *words, Someone *found, Error *error) {
    Naming naming = {.words = text_trim(*words)};
    *found = (Someone){0};
    VEC_EACH (peer, server_peers(server))
        if ((*peer)->entity && naming_offer(&naming, peer_name(*peer), (*peer)->key.digits))
            *found = present(*peer);
    VEC_EACH (entry, &roster_of(server)->departed)
        if (naming_offer(&naming, entry->name.bytes, entry->key.digits))
            *found = *entry;
    VEC_EACH (world, worlds_of(server_setup(server)->sim))
        offer_bodies(*world, &naming, found);
    Fingerprint key;
    Slice first = naming.words;
    if (gate_parse_key(text_take_word(&first), &key, error) &&
        naming_offer(&naming, "", key.digits))
        *found = someone_of(key.digits, "");
    return naming_finish(&naming, words, error);
}

bool roster_require(const Server *server, Slice name, Someone *found, Error *error) {
    return roster_take(server, &name, found, error) &&
           (!name.size || error_set(error, "nothing may follow the name %s", found->name.bytes));
}

int roster_rank(const Console *console) {
    return !console->peer || console->peer->local ? RANK_HOST : (int)console->peer->authority;
}

static bool outranks(const Console *console, const Someone *someone) {
    return strcmp(someone->key.digits, LOCAL_KEY) != 0 &&
           roster_rank(console) > (int)gate_authority(console->server, someone->key.digits);
}

bool roster_check_rank(const Console *console, const Someone *someone, Error *error) {
    return outranks(console, someone) ||
           error_set(error, "you may act only on those of a lower role, and %s has the role %s",
                     *someone->name.bytes ? someone->name.bytes : "that key",
                     authority_names[gate_authority(console->server, someone->key.digits)]);
}

// Nobody is shown the address of an equal or a superior.
static void describe(const Console *console, const Someone *someone, Json *keys) {
    Json *row = json_object_new_object();
    json_object_object_add(row, "name", json_object_new_string(someone->name.bytes));
    json_object_object_add(
        row, "role",
        json_object_new_string(
            authority_names[gate_authority(console->server, someone->key.digits)]));
    if (outranks(console, someone))
        json_object_object_add(row, "address",
                               json_object_new_string(ip_text(someone->household).bytes));
    if (someone->peer && someone->peer->muted)
        json_object_object_add(row, "muted", json_object_new_boolean(true));
    json_object_object_add(keys, someone->key.digits, row);
}

static ANSWER(answer_who_with_keys) {
    answer_who(console, arguments, id, result, error);
    if (!console->moderator || !server_setup(console->server)->listener)
        return true;
    Json *keys = json_object_new_object();
    VEC_EACH (peer, server_peers(console->server)) {
        if ((*peer)->entity && !(*peer)->local) {
            Someone someone = present(*peer);
            describe(console, &someone, keys);
        }
    }
    json_object_object_add(result, "keys", keys);
    return true;
}

static ANSWER(answer_seen) {
    Slice words = ((const Words *)arguments)->text;
    Json *keys = json_object_new_object();
    json_object_object_add(result, "keys", keys);
    const Roster *roster = roster_of(console->server);
    Someone someone;
    if (words.size) {
        if (!roster_require(console->server, words, &someone, error))
            return false;
        describe(console, &someone, keys);
        return true;
    }
    size_t count = roster->departed.count;
    for (size_t i = count - MIN(count, DEPARTED_SHOWN); i < count; i++)
        describe(console, &roster->departed.items[i], keys);
    return true;
}

static const Verb verbs[] = {
    {"who", "", "The players who are here", &no_arguments_fields, .for_players = true,
     .answer = answer_who_with_keys},
    {"seen", "[NAME]", "The key and address of a player, or of the last to leave", &words_fields,
     .optional = 1, .for_moderators = true, .answer = answer_seen},
    {0},
};

const ServiceType roster_service = {.name = "roster",
                                    .size = sizeof(Roster),
                                    .verbs = verbs,
                                    .stop = stop,
                                    .joined = joined,
                                    .left = left};
