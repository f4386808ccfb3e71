// perigee-server: runs a world for players who join over the network.
#include "base/os.h"
#include "console/terminal.h"
#include "server/host.h"
#include "server/server.h"

#include <stdio.h>

// After a longer stall, the world carries on from where it was instead of racing to catch up.
#define LONGEST_CATCH_UP 0.25

static const Usage usage = {
    "perigee-server",
    "perigee-server [SAVE] [OPTIONS]",
    "Runs a world for players to join. Console verbs are read from standard input.",
    WITH_START | WITH(LISTEN) | WITH(MAX_PLAYERS) | WITH(KEY) | WITH(RECORD) | WITH(JSON),
    .most_operands = 1,
};

static void run_ticks(const Options *options, Host *host, Network *network, Listener *listener,
                      const char *home) {
    Server *server = server_create(
        (ServerSetup){host->sim, host->save, listener, (int)options->max_players, host, home});
    server_watch_packs(server, host);
    Terminal terminal = {.console = server_console(server, NULL),
                         .json = options->given & WITH(JSON)};
    for (double next = os_seconds(); !os_stop_asked() && !terminal.console.quit;) {
        terminal_poll(&terminal);
        server_tick(server);
        double now = os_seconds();
        next = MAX(next + TICK_SECONDS, now - LONGEST_CATCH_UP);
        network_pump(network, next - now);
    }
    terminal_free(&terminal);
    server_destroy(server, network);
}

static bool serve(const Options *options, const Address *address, Error *error) {
    // The port comes first, so that a busy one leaves no file behind.
    Network *network = network_create();
    Listener *listener = listener_open(network, address, error);
    const char *save = options->operands.count ? options->operands.items[0] : NULL;
    Host host = {0};
    SSL_CTX *identity = NULL;
    char *usual = NULL;
    bool ok = listener && (save || (save = usual = host_usual_save(options, "server", error))) &&
              host_open(&host, options, save, os_random() >> 11, error) &&
              (identity = identity_load(options->key, "server.key", error)) &&
              save_flush(host.save, error);
    if (ok) {
        listener_start(listener, identity);
        log_line("listening on %.*s:%d and saving to %s",
                 (int)(strrchr(address->text, ':') - address->text), address->text,
                 listener_port(listener), save);
        run_ticks(options, &host, network, listener, save);
        ok = host_finish(&host, error);
    }
    host_close(&host);
    listener_close(listener);
    network_destroy(network);
    identity_free(identity);
    free(usual);
    return ok;
}

int main(int count, char **arguments) {
    os_survive_failed_writes();
    os_catch_stop();
    Options options;
    Address address;
    Error error;
    int status = EXIT_SUCCESS;
    bool parsed = options_parse(&usage, count, arguments, &options, &error);
    options.live = true;
    if (!parsed || !address_parse(options.listen ? options.listen : "127.0.0.1", &address, &error))
        status = EXIT_USAGE;
    else if (!options_answer(&usage, &options) && !serve(&options, &address, &error))
        status = EXIT_BAD_INPUT;
    if (status != EXIT_SUCCESS)
        log_line("perigee-server: %s%s", error.message,
                 status == EXIT_USAGE ? " (see --help)" : "");
    options_free(&options);
    return status;
}
