#include "server/dedicated.h"

#include "base/os.h"
#include "base/os_server.h"
#include "console/terminal.h"
#include "server/admin_socket.h"
#include "server/settings.h"

// After a longer stall, the world carries on from where it was instead of racing to catch up.
#define LONGEST_CATCH_UP 0.25

bool dedicated_open_config(Config *config, const Options *options, const char *home, Error *error) {
    char *usual = string_format("%s.json", home);
    bool ok = config_open(config, options->config ? options->config : usual, options, error);
    free(usual);
    return ok;
}

Listener *dedicated_listen(const Config *config, Network *network, Error *error) {
    Address address;
    return address_parse(settings_listen(config), &address, error)
               ? listener_open(network, &address, error)
               : NULL;
}

void dedicated_run(ServerSetup setup, Config *config, Network *network, const char *saving_to) {
    Server *server = server_create_configured(setup, config);
    server_watch_packs(server, setup.host);
    Error error;
    AdminSocket *admin = admin_socket_open(server, network, setup.home, &error);
    if (!admin)
        log_line("--admin will not reach this server: %s", error.message);
    log_line("listening on %s and saving to %s", listener_address(setup.listener), saving_to);
    Terminal terminal = {.console = server_console(server, NULL),
                         .json = config->options->given & WITH(JSON)};
    for (double next = os_seconds();
         !os_stop_asked() && !terminal.console.quit && !server_asked_to_quit(server);) {
        if (os_take_hang_up())
            settings_reload(server);
        terminal_poll(&terminal);
        server_tick(server);
        double now = os_seconds();
        next = MAX(next + TICK_SECONDS, now - LONGEST_CATCH_UP);
        network_rest(network, next - now);
    }
    admin_socket_close(admin);
    terminal_free(&terminal);
    server_destroy(server, network);
}
