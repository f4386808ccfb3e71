// perigee bots: real clients that play, to try a server out.
#include "app/subcommands.h"
#include "base/os.h"
#include "base/os_server.h"
#include "client/bots/bot.h"
#include "client/joining/entrance.h"
#include "console/terminal.h"
#include "server/host.h"

#include <event2/bufferevent_ssl.h>
#include <openssl/ssl.h>
#include <stdio.h>

enum { TROOP_LIMIT = 64 };

typedef struct {
    Bot bot;
    Entrance entrance;
    char name[32];
    bool joined;
    uint64_t first_tick, first_bytes; // when the time began
} Recruit;

typedef struct {
    const Options *options;
    Address address;
    Content *content;
    Network *network;
    char *keys; // what the names of their files begin with
    int number, claim;
    Text password;
    VEC(Recruit) recruits; // with room for all, since their connections borrow from them
    int joined, dropped;
} Troop;

// The same keys are used again, so that a server does not fill up with bodies. Troops that play at
// the same time each have their own.
static bool claim_keys(Troop *troop, Error *error) {
    for (troop->number = 1; troop->number <= TROOP_LIMIT; troop->number++) {
        char name[32];
        snprintf(name, sizeof name, "bots/%d", troop->number);
        free(troop->keys);
        if (!(troop->keys = os_user_path(FOLDER_CACHE, name, error)))
            return false;
        if ((troop->claim = os_claim(troop->keys)) >= 0)
            return true;
    }
    return error_set(error, "%d troops of bots are playing already", TROOP_LIMIT);
}

static bool recruit(Troop *troop, Error *error) {
    size_t index = troop->recruits.count + 1;
    char *path = string_format("%s-%zu.key", troop->keys, index);
    SSL_CTX *identity = identity_load(path, NULL, error);
    free(path);
    if (!identity)
        return false;
    Recruit *fresh = &troop->recruits.items[troop->recruits.count++];
    *fresh =
        (Recruit){.bot.random = random_mix((uint64_t)troop->options->seed << 16 ^ index),
                  .entrance = {troop->network,
                               identity,
                               {fresh->name, troop->content, true, .password = troop->password},
                               .address = troop->address}};
    snprintf(fresh->name, sizeof fresh->name, "Bot %d-%zu", troop->number, index);
    return (fresh->bot.connection = entrance_dial(&fresh->entrance, os_seconds(), error));
}

// Returns whether it is still playing, on this server or on one that it was sent on to.
static bool update(Recruit *recruit, Error *error) {
    Connection *connection = recruit->bot.connection;
    if (connection_update(connection, os_seconds(), error))
        return true;
    bool sent_on = connection->ending == ENDING_TRANSFER;
    if (sent_on)
        entrance_redirect(&recruit->entrance, connection);
    connection_destroy(connection);
    recruit->bot = (Bot){.random = recruit->bot.random};
    recruit->bot.connection = sent_on ? entrance_enter(&recruit->entrance, error) : NULL;
    recruit->first_bytes = 0;
    return recruit->bot.connection;
}

// Returns how many have yet to get in.
static int play(Troop *troop) {
    int waiting = 0;
    VEC_EACH (each, &troop->recruits) {
        Error error;
        if (!each->bot.connection)
            continue;
        bot_play(&each->bot);
        if (!update(each, &error)) {
            log_line("%s: %s", each->name, error.message);
            troop->dropped++;
            continue;
        }
        const Connection *connection = each->bot.connection;
        troop->joined += !each->joined && connection_ready(connection);
        each->joined |= connection_ready(connection);
        waiting += !each->joined;
    }
    return waiting;
}

static void wait_for_tick(const Troop *troop, double *next) {
    double now = os_seconds();
    *next = MAX(*next + TICK_SECONDS, now);
    network_pump(troop->network, *next - now);
}

static bool gather(Troop *troop, Error *error) {
    double next = os_seconds();
    for (bool all = false; !os_stop_asked(); wait_for_tick(troop, &next)) {
        if (!play(troop) && all)
            break;
        if (!all && !recruit(troop, error))
            return false;
        all = (int64_t)troop->recruits.count == troop->options->bots;
    }
    return true;
}

// From the socket, and so with all that TLS adds.
static uint64_t bytes_read(const Connection *connection) {
    return BIO_number_read(
        SSL_get_rbio(bufferevent_openssl_get_ssl(link_stream(connection->link))));
}

static void report(const Troop *troop, double seconds) {
    double ticks = 0, bytes = 0, playing = 0;
    VEC_EACH (each, &troop->recruits) {
        const Connection *connection = each->bot.connection;
        if (!connection || !each->joined)
            continue;
        // A new round starts its ticks again.
        ticks += (double)(connection->sim->state.tick -
                          MIN(each->first_tick, connection->sim->state.tick));
        bytes += (double)(bytes_read(connection) - each->first_bytes);
        playing++;
    }
    double scale = 1 / (MAX(playing, 1) * MAX(seconds, 1e-9));
    Json *result = json_object_new_object();
    json_add_int(result, "joined", troop->joined);
    json_add_int(result, "dropped", troop->dropped);
    char rate[32];
    snprintf(rate, sizeof rate, "%.2f", ticks * scale);
    json_object_object_add(result, "ticks_per_second",
                           json_object_new_double_s(ticks * scale, rate));
    json_add_int(result, "bytes_per_second_each", llround(bytes * scale));
    Buffer words = {0};
    console_describe(result, &words);
    if (troop->options->given & WITH(JSON))
        terminal_print_json(result);
    else
        fputs(words.items, stdout);
    VEC_FREE(&words);
    json_object_put(result);
}

static void play_out(Troop *troop) {
    VEC_EACH (each, &troop->recruits) {
        const Connection *connection = each->bot.connection;
        each->first_tick = connection && connection->sim ? connection->sim->state.tick : 0;
        each->first_bytes = connection ? bytes_read(connection) : 0;
    }
    double began = os_seconds(), next = began;
    do {
        wait_for_tick(troop, &next);
        play(troop);
    } while (os_seconds() - began < (double)troop->options->seconds && !os_stop_asked() &&
             troop->dropped < (int)troop->recruits.count);
    report(troop, os_seconds() - began);
}

bool run_bots(const Options *options, Error *error) {
    os_catch_stop();
    os_allow_descriptors((int)options->bots + 64);
    Troop troop = {.options = options, .network = network_create(), .claim = -1};
    VEC_RESERVE(&troop.recruits, (size_t)options->bots);
    const char *password = getenv(PASSWORD_VARIABLE);
    bool ok = text_set(&troop.password, slice_of(password ? password : ""), error) &&
              address_parse(options->operands.items[0], &troop.address, error) &&
              (troop.content = host_load_content(&options->packs, error)) &&
              claim_keys(&troop, error) && gather(&troop, error);
    if (ok)
        play_out(&troop);
    VEC_EACH (each, &troop.recruits) {
        connection_destroy(each->bot.connection);
        identity_free(each->entrance.identity);
    }
    VEC_FREE(&troop.recruits);
    network_destroy(troop.network);
    content_destroy(troop.content);
    os_release(troop.claim);
    free(troop.keys);
    return ok && (!troop.dropped || error_set(error, "%d bots were dropped", troop.dropped));
}
