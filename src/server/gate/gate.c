#include "server/gate/gate.h"

#include "server/gate/throttle.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

enum { RULES_LIMIT = 8000 };

#define GATE_FIELDS(X, S)                                                                         \
    X(S, TEXT, password, "Asked of everyone whose key is in none of the lists; empty for none",   \
      PLAIN)                                                                                      \
    X(S, BOOL, listed_only, "Let in only those whose key is in one of the lists", PLAIN)          \
    X(S, INT, reserved_slots, "How many of max_players are kept for staff and the reserved list", \
      RANGE(0, 10000))
ARGUMENTS(GateSettings, gate_settings, GATE_FIELDS, .password = {""});

typedef struct {
    Service service;
    Table listed; // a key -> a bit for each list that it is in
    Throttle guesses;
} Gate;

static const GateSettings *settings_of(const Gate *gate) {
    return (const GateSettings *)&gate->service.values.record;
}

static uint64_t lists_with(const Gate *gate, const char *key) {
    return table_number(&gate->listed, names_key(slice_of(key)));
}

static bool has_reservation(const Gate *gate, const Peer *peer) {
    return lists_with(gate, peer->key.digits) >> LIST_RESERVED;
}

Authority gate_authority(const Server *server, const char *key) {
    uint64_t lists = lists_with((const Gate *)service_of(server, &gate_service), key);
    return lists & 1 << LIST_ADMINS || strcmp(key, LOCAL_KEY) == 0 ? AUTHORITY_ADMIN
           : lists & 1 << LIST_MODERATORS                          ? AUTHORITY_MODERATOR
                                                                   : AUTHORITY_PLAYER;
}

bool gate_parse_key(Slice text, Fingerprint *key, Error *error) {
    *key = (Fingerprint){""};
    bool ok = text.size == sizeof key->digits - 1;
    for (size_t i = 0; ok && i < text.size; i++) {
        ok = isxdigit((unsigned char)text.bytes[i]);
        key->digits[i] = (char)tolower((unsigned char)text.bytes[i]);
    }
    text.size = MIN(text.size, 80);
    return ok ||
           error_set(error, "\"%.*s\" is not a key, which is 64 of the digits 0 to 9 and a to f",
                     SLICE_PRINT(text));
}

// A note may follow the key, such as whose it is.
static Slice key_in(const char *entry) {
    Slice words = slice_of(entry);
    return text_take_word(&words);
}

static char *join_rules(const Strings *rules) {
    Buffer text = {0};
    buffer_print(&text, "%s", "");
    VEC_EACH (line, rules)
        buffer_print(&text, "%s%s", text.count ? "\n" : "", *line);
    return text.items;
}

static bool check_rules(const Strings *rules, Error *error) {
    size_t size = 0;
    VEC_EACH (line, rules) {
        size += strlen(*line) + 1;
        if (!text_is_printable(slice_of(*line)))
            return error_set(error, "rules: item %td is not one line of printable UTF-8",
                             line - rules->items + 1);
    }
    return size <= RULES_LIMIT ||
           error_set(error, "rules: longer than the limit of %d bytes", RULES_LIMIT);
}

static bool check(const SectionValues *values, Error *error) {
    const GateSettings *settings = (const GateSettings *)&values->record;
    if (!text_is_printable(text_trim(slice_of(settings->password.bytes))))
        return error_set(error, "password: it is not one line of printable UTF-8");
    for (GateList list = 0; list < LIST_RULES; list++)
        VEC_EACH (entry, &values->lists[list])
            if (!gate_parse_key(key_in(*entry), &(Fingerprint){""}, error))
                return error_prefix(error, "%s: ", gate_service.lists[list].name);
    return check_rules(&values->lists[LIST_RULES], error);
}

static void start(Service *service) {
    Gate *gate = (Gate *)service;
    table_clear(&gate->listed);
    for (GateList list = 0; list < LIST_RULES; list++) {
        VEC_EACH (entry, &service->values.lists[list]) {
            Key key = names_key(key_in(*entry));
            table_set_number(&gate->listed, key, table_number(&gate->listed, key) | 1U << list);
        }
    }
    const GateSettings *settings = settings_of(gate);
    if (service->values.lists[LIST_ALLOWED].count && !settings->listed_only &&
        !text_trim(slice_of(settings->password.bytes)).size)
        log_line("gate.allowed keeps nobody out until gate.listed_only or gate.password is set");
}

static void stop(Service *service) {
    Gate *gate = (Gate *)service;
    table_free(&gate->listed);
    throttle_free(&gate->guesses);
}

// Their digests are compared, so that not even the length shows in the time taken.
static bool same_secret(Slice a, Slice b) {
    unsigned char digests[2][SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)a.bytes, a.size, digests[0]);
    SHA256((const unsigned char *)b.bytes, b.size, digests[1]);
    return CRYPTO_memcmp(digests[0], digests[1], SHA256_DIGEST_LENGTH) == 0;
}

static bool check_password(Gate *gate, Peer *peer, Slice given, Error *error) {
    Slice password = text_trim(slice_of(settings_of(gate)->password.bytes));
    if (!password.size || lists_with(gate, peer->key.digits))
        return true;
    uint32_t now = server_counts(gate->service.server).ticks;
    int rate = peer->limits->guesses_per_minute;
    // Even the right one is refused then, or the guessing could go on.
    if (given.size && !throttle_allows(&gate->guesses, peer->household, now, rate))
        return error_set(error, "too many wrong passwords came from your address: wait a minute");
    if (given.size && same_secret(given, password))
        return true;
    if (given.size)
        throttle_count(&gate->guesses, peer->household, now, rate);
    error_write(error, given.size ? "that is not the password" : "the server needs a password");
    link_put(peer->link, &(Message){MESSAGE_PASSWORD, .words = {slice_of(error->message)}});
    return false;
}

static bool check_listed(const Gate *gate, const Peer *peer, Error *error) {
    return !settings_of(gate)->listed_only || lists_with(gate, peer->key.digits) ||
           error_set(error, "the server lets in only those on its list: give its host your key, %s",
                     peer->key.digits);
}

// A key that is already playing only takes over its own place.
static bool check_room(const Gate *gate, const Peer *peer, Error *error) {
    int players = 0, unreserved = 0, neighbours = 0;
    VEC_EACH (other, server_peers(gate->service.server)) {
        if (!(*other)->entity)
            continue;
        if (strcmp((*other)->key.digits, peer->key.digits) == 0)
            return true;
        players++;
        unreserved += !has_reservation(gate, *other);
        neighbours += !(*other)->authority && ip_equal((*other)->household, peer->household);
    }
    int most = server_setup(gate->service.server)->max_players;
    if (players >= most)
        return error_set(error, "the server is full, with %d players", players);
    if (!has_reservation(gate, peer) && unreserved >= most - settings_of(gate)->reserved_slots)
        return error_set(
            error, "the server is full, with %d players: the other places are reserved", players);
    return peer->authority || !limits_apply_to(peer->limits, peer->household) ||
           neighbours < peer->limits->players_per_address ||
           error_set(error, "the server takes at most %d players from one address",
                     peer->limits->players_per_address);
}

static Verdict hear_stranger(Service *service, Peer *peer, const Message *message, Error *error) {
    Gate *gate = (Gate *)service;
    if (peer->local || message->kind != MESSAGE_HELLO)
        return VERDICT_PASSED;
    peer->authority = gate_authority(service->server, peer->key.digits);
    return check_listed(gate, peer, error) &&
                   check_password(gate, peer, text_trim(message->hello.password), error) &&
                   check_room(gate, peer, error)
               ? VERDICT_PASSED
               : VERDICT_REFUSED;
}

static void joined(Service *service, Peer *peer) {
    char *rules = join_rules(&service->values.lists[LIST_RULES]);
    if (*rules)
        link_put(peer->link, &(Message){MESSAGE_RULES, .words = {slice_of(rules)}});
    free(rules);
}

static void review(Gate *gate, Peer *peer) {
    Error error;
    Authority authority = gate_authority(gate->service.server, peer->key.digits);
    if (peer->entity && authority != peer->authority) {
        char *news = string_format("Your role is now %s.", authority_names[authority]);
        peer_notice(peer, news);
        free(news);
    }
    peer->authority = authority;
    if (!check_listed(gate, peer, &error))
        server_drop(gate->service.server, peer, error.message);
}

static void reconfigured(Service *service, const SectionValues *before) {
    start(service);
    bool same_rules = strings_match(&before->lists[LIST_RULES], &service->values.lists[LIST_RULES]);
    VEC_EACH (peer, server_peers(service->server)) {
        if ((*peer)->greeted && !(*peer)->dropped && !(*peer)->local)
            review((Gate *)service, *peer);
        if ((*peer)->entity && !same_rules)
            joined(service, *peer);
    }
}

const ServiceType gate_service = {
    .name = "gate",
    .summary = "Who may join, and as what. A key is as `who` shows it, and a note may follow it",
    .size = sizeof(Gate),
    .settings = &gate_settings_fields,
    .lists = {[LIST_ALLOWED] = {"allowed", "Keys that are let in, as in [\"3fa9...c2 Ada\"]"},
              [LIST_RESERVED] = {"reserved", "Keys that may also take a reserved slot"},
              [LIST_MODERATORS] = {"moderators", "Keys that may also kick, mute and ban"},
              [LIST_ADMINS] = {"admins", "Keys that may use every verb"},
              [LIST_RULES] = {"rules", "Lines that are shown to everyone who joins"}},
    .verbs = role_verbs,
    .check = check,
    .start = start,
    .reconfigured = reconfigured,
    .stop = stop,
    .hear_stranger = hear_stranger,
    .joined = joined};
