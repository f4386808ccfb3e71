// perigee play and perigee join.
#include "app/subcommands.h"
#include "base/os.h"
#include "client/game.h"
#include "server/host.h"

#include <stdio.h>

static bool run_game(const Options *options, GameSetup setup, Error *error) {
    setup.name = options->name ? options->name : "";
    setup.window = (WindowSetup){WINDOW_SHOWN, options->width, options->height, false};
    Game *game = game_start(setup, error);
    if (!game)
        return false;
    for (int64_t frames = 1; game_frame(game); frames++) {
        if (frames == options->frames) {
            puts("drawn");
            fflush(stdout);
            break;
        }
    }
    bool ok = !game->ended || error_set(error, "%s", "");
    game_destroy(game);
    return ok;
}

static bool play_alone(const Options *options, Host *host, Error *error) {
    Network *network = network_create();
    Server *server = server_create((ServerSetup){host->sim, host->save, NULL, 1});
    bool ok = run_game(options,
                       (GameSetup){.content = host->content,
                                   .network = network,
                                   .link = server_connect_local(server, network),
                                   .server = server},
                       error);
    server_destroy(server, network);
    network_destroy(network);
    // A game that never got its window has nothing to save.
    return (ok || !error->message[0]) && host_finish(host, error) && ok;
}

bool run_play(const Options *options, Error *error) {
    os_catch_stop();
    char *save = save_operand(options) ? string_copy(save_operand(options))
                                       : host_usual_save(options, "saves", error);
    Host host = {0};
    bool ok = save && host_open(&host, options, save, os_random() >> 11, error) &&
              play_alone(options, &host, error);
    host_close(&host);
    free(save);
    return ok;
}

// Nothing is said to a server until its key has been checked.
static Link *reach(Network *network, const Address *address, SSL_CTX *identity, Error *error) {
    char *pins = os_data_path("known_servers", error);
    Link *link = pins ? tls_connect(network, address, identity, error) : NULL;
    if (link && !identity_check_pin(pins, address->text, tls_peer(link), error)) {
        link_destroy(link);
        link = NULL;
    }
    free(pins);
    return link;
}

bool run_join(const Options *options, Error *error) {
    os_catch_stop();
    Address address;
    if (!address_parse(options->operands.items[0], &address, error))
        return false;
    Content *content = host_load_content(&options->packs, error);
    SSL_CTX *identity = content ? identity_load(options->key, "player.key", error) : NULL;
    Network *network = network_create();
    Link *link = identity ? reach(network, &address, identity, error) : NULL;
    bool ok =
        link &&
        run_game(options, (GameSetup){.content = content, .network = network, .link = link}, error);
    network_destroy(network);
    identity_free(identity);
    content_destroy(content);
    return ok;
}
