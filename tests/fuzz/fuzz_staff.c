// Lines for the verbs of a server's services, such as ban and log, which read their own words.
// All go to one server, since opening its log takes far longer than a line does.
#include "fuzz/target.h"
#include "server/service.h"
#include "support/scenario.h"

static Scenario world;
static Network *network;
static Listener *listener;
static Server *server;

static void stop(void) {
    server_destroy(server, network);
    listener_close(listener);
    network_destroy(network);
    scenario_end(&world);
}

// It has no save and no config file, so no verb writes anywhere but beside its home.
static Console open_console(void) {
    if (!server) {
        Error error;
        Address address;
        world = scenario_start(NULL, "void");
        network = network_create();
        assert_ok(address_parse("127.0.0.1:0", &address, &error) &&
                      (listener = listener_open(network, &address, &error)),
                  &error);
        server = server_create(
            (ServerSetup){.sim = world.sim, .listener = listener, .home = test_path("staffed")});
        run(&world, "fill -2 0 -2 2 0 2 hull\njoin Ada");
        atexit(stop);
    }
    return server_console(server, NULL);
}

static bool is_usual(Slice line) {
    line = text_without_byte_order_mark(line);
    return verb_take(verb_lists, &line);
}

static void try_input(Slice input) {
    Console console = open_console();
    if (!is_usual(input))
        json_object_put(console_run(&console, input));
    server_tick(server);
}

static void sow(Seeds *seeds) {
    VERB_EACH (verb, open_console().verbs)
        if (!is_usual(slice_of(verb->name)))
            buffer_print(seeds_add(seeds), "%s Ada 30m arson", verb->name);
    seeds_add_text(seeds, "ban 192.0.2.0/24 forever A flood");
    seeds_add_text(seeds, "log player Ada kind attack since 2h limit 5 text spare id");
    seeds_add_text(seeds, "log near 30 1 53 8 world void until 2030-01-31T19:30 before 9");
    seeds_add_text(seeds, "rollback Ada 1h until 5m apply");
}

DEFINE_TARGET(staff);
