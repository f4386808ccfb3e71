// perigee-server: runs a world for players who join over the network.
#include "base/os.h"
#include "base/os_server.h"
#include "server/admin_socket.h"
#include "server/dedicated.h"

static const Usage usage = {
    "perigee-server",
    "perigee-server [SAVE] [OPTIONS]",
    "Runs a world for players to join. Console verbs are read from standard input.",
    WITH_START | WITH(LISTEN) | WITH(MAX_PLAYERS) | WITH(CONFIG) | WITH(KEY) | WITH(RECORD) |
        WITH(JSON) | WITH(ADMIN),
    .most_operands = 1,
};

static bool serve(const Options *options, const char *save, Error *error) {
    os_catch_hang_up();
    Network *network = network_create();
    Config config;
    Listener *listener = NULL;
    Host host = {0};
    SSL_CTX *identity = NULL;
    // The settings and the port come first, so that a mistake in either leaves no file behind.
    bool ok = dedicated_open_config(&config, options, save, error) &&
              (listener = dedicated_listen(&config, network, error)) &&
              host_open(&host, options, save, os_random() >> 11, error) &&
              (identity = identity_load(options->key, "server.key", error)) &&
              config_write_if_missing(&config, error) && save_flush(host.save, error);
    if (ok) {
        listener_start(listener, identity);
        ServerSetup setup = {
            .sim = host.sim, .save = host.save, .listener = listener, .host = &host, .home = save};
        dedicated_run(setup, &config, network, save);
        ok = host_finish(&host, error);
    }
    host_close(&host);
    listener_close(listener);
    network_destroy(network);
    identity_free(identity);
    config_free(&config);
    return ok;
}

static bool carry_out(const Options *options, bool *all_ok, Error *error) {
    char *save = options->operands.count ? string_copy(options->operands.items[0])
                                         : host_usual_save(options, "server", error);
    bool ok = save && (options->given & WITH(ADMIN)
                           ? admin_socket_talk(save, options->given & WITH(JSON), all_ok, error)
                           : serve(options, save, error));
    free(save);
    return ok;
}

int main(int count, char **arguments) {
    os_survive_failed_writes();
    os_catch_stop();
    Options options;
    Error error;
    int status = EXIT_SUCCESS;
    bool all_ok = true; // the verbs of --admin, which print their own errors
    bool parsed = options_parse(&usage, count, arguments, &options, &error);
    options.live = true;
    if (!parsed || (options.listen && !address_parse(options.listen, &(Address){0}, &error)))
        status = EXIT_USAGE;
    else if (!options_answer(&usage, &options) && !carry_out(&options, &all_ok, &error))
        status = EXIT_BAD_INPUT;
    if (status != EXIT_SUCCESS)
        log_line("perigee-server: %s%s", error.message,
                 status == EXIT_USAGE ? " (see --help)" : "");
    options_free(&options);
    return all_ok ? status : EXIT_BAD_INPUT;
}
