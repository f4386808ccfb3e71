// What a client says. If the first byte is odd, it has joined as a player by then.
#include "fuzz/target.h"
#include "rules/rules.h"
#include "server/server.h"
#include "support/scenario.h"

static Message greeting(void) {
    return (Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION,
                                              .content = test_content()->hash,
                                              .name = slice_of("Ada")}};
}

static void try_input(Slice input) {
    if (!input.size)
        return;
    Network *network = network_create();
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill -3 0 -3 3 0 3 hull\nspawn locker 1 1 0\nspawn welder 0 1 1");
    Server *server = server_create((ServerSetup){.sim = world.sim, .max_players = 1});
    Link *link = server_connect_local(server, network);
    if (input.bytes[0] % 2) {
        Message hello = greeting();
        link_put(link, &hello);
        link_flush(link);
        network_pump(network, 0);
        server_tick(server);
        assert_true(server_peers(server)->items[0]->entity);
    }
    server_peers(server)->items[0]->authority = AUTHORITY_PLAYER;
    link_put_bytes(link, (Slice){input.bytes + 1, input.size - 1});
    link_flush(link);
    for (int tick = 0; tick < 3; tick++) {
        network_pump(network, 0);
        server_tick(server);
    }
    server_destroy(server, network);
    link_destroy(link);
    scenario_end(&world);
    network_destroy(network);
}

static void add_message(Seeds *seeds, bool joined, Message message) {
    Buffer *seed = seeds_add(seeds);
    VEC_PUSH(seed, (char)joined);
    message_put(seed, &message);
}

static void sow(Seeds *seeds) {
    add_message(seeds, false, greeting());
    add_message(seeds, true, (Message){MESSAGE_INPUT, .input = {1, 1, -1, 90, 10, true, true, 1}});
    add_message(seeds, true, (Message){MESSAGE_CHAT, .words = {slice_of(";Hello")}});
    add_message(seeds, true, (Message){MESSAGE_LINE, .words = {slice_of("help")}});
    for (MessageKind kind = 0; kind < MESSAGE_COUNT; kind++)
        add_message(seeds, true, (Message){.kind = kind});
    for (Rulebook family = game_rules; *family; family++) {
        for (const CommandType *const *type = (*family)->requests; type && *type; type++) {
            const FieldTable *table = (*type)->fields;
            Buffer fields = {0};
            fields_encode(table, table->defaults, fields_all(table), NULL, NAMES_AS_NUMBERS,
                          &fields);
            add_message(seeds, true,
                        (Message){MESSAGE_REQUEST,
                                  .envelope = {slice_of(table->name), buffer_slice(&fields)}});
            VEC_FREE(&fields);
        }
    }
}

DEFINE_TARGET(to_server);
