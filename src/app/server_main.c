// perigee-server: runs a world for players who join over the network.
#include "base/os.h"
#include "base/os_server.h"
#include "server/admin_socket.h"
#include "server/dedicated.h"
#include "server/storage/storage.h"

static const Usage usage = {
    "perigee-server",
    "perigee-server [SAVE] [OPTIONS]",
    "Runs a world for players to join. Console verbs are read from standard input.",
    WITH_START | WITH(LISTEN) | WITH(MAX_PLAYERS) | WITH(CONFIG) | WITH(KEY) | WITH(RECORD) |
        WITH(JSON) | WITH(ADMIN) | WITH_STORAGE,
    .most_operands = 1,
};

static bool serve(const Options *options, const Storage *storage, Error *error) {
    os_catch_hang_up();
    Network *network = network_create();
    Config config;
    Listener *listener = NULL;
    Host host = {0};
    SSL_CTX *identity = NULL;
    // The settings and the port come first, so that a mistake in either leaves no file behind.
    bool ok = dedicated_open_config(&config, options, storage->home, error) &&
              (listener = dedicated_listen(&config, network, error)) &&
              host_open(&host, options, storage->save, os_random() >> 11, error) &&
              (identity = identity_load(options->key, "server.key", error));
    ServerSetup setup = {.sim = host.sim,
                         .save = host.save,
                         .listener = listener,
                         .host = &host,
                         .home = storage->home};
    ok = ok && storage_advertise(options, setup, identity_fingerprint(identity), error) &&
         config_write_if_missing(&config, error) && save_flush(host.save, error);
    if (ok) {
        listener_start(listener, identity);
        log_line("this server's key is %s", identity_fingerprint(identity).digits);
        dedicated_run(setup, &config, network, save_name(host.save));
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
    Storage storage;
    bool ok = storage_find(options, &storage, error);
    if (ok && options->given & WITH(ADMIN))
        ok = admin_socket_talk(storage.home, options->given & WITH(JSON), all_ok, error);
    else if (ok)
        ok =
            (options->copy_to || options->restore ? storage_move : serve)(options, &storage, error);
    storage_free(&storage);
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
    if (!parsed || !storage_check_options(&options, &error) ||
        (options.listen && !address_parse(options.listen, &(Address){0}, &error)))
        status = EXIT_USAGE;
    else if (!options_answer(&usage, &options) && !carry_out(&options, &all_ok, &error))
        status = EXIT_BAD_INPUT;
    if (status != EXIT_SUCCESS)
        log_line("perigee-server: %s%s", error.message,
                 status == EXIT_USAGE ? " (see --help)" : "");
    options_free(&options);
    return all_ok ? status : EXIT_BAD_INPUT;
}
