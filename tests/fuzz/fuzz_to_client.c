// What a server says, after a proper welcome.
#include "client/connection.h"
#include "client/view.h"
#include "fuzz/target.h"
#include "server/server.h"
#include "support/busy.h"

static void try_input(Slice input) {
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    Connection *connection = connection_create(theirs, test_content(), "", 0);
    link_put(ours, &(Message){MESSAGE_WELCOME, .welcome = {1, 1, .height = 4}});
    link_put(ours, &(Message){MESSAGE_ENTITY,
                              .entity_news = {1, .archetype = test_content()->worlds[1].player}});
    link_put_bytes(ours, input);
    link_flush(ours);
    network_pump(network, 0);
    connection->controls.forward = 1;
    // A game goes on drawing what it has after the server has been found out.
    connection_update(connection, 0.1, &(Error){""});
    View *view = view_create(connection->sim, INT32_MAX);
    VEC_EACH (burst, &connection->bursts)
        view_burst(view, burst);
    view_build(view, &(Viewpoint){.camera = {prediction_position(&connection->prediction), 0, 0,
                                             VIEW_FOV, 0, 32, 32, 16, 9},
                                  .tracks = &connection->tracks,
                                  .seconds = 0.3,
                                  .self = connection->self,
                                  .readings = &connection->readings,
                                  .aims = true});
    view_destroy(view);
    connection_destroy(connection);
    link_destroy(ours);
    network_destroy(network);
}

// The first few messages of each kind that a real server sends in a busy room.
static void sow(Seeds *seeds) {
    enum { OF_A_KIND = 6 };
    Network *network = network_create();
    Scenario world = scenario_start(NULL, "void");
    busy_build(&world);
    Server *server = server_create((ServerSetup){.sim = world.sim, .max_players = 1});
    Link *link = server_connect_local(server, network);
    link_put(link, &(Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION,
                                                       .content = test_content()->hash}});
    link_flush(link);
    size_t first = seeds->count, heard[MESSAGE_COUNT] = {0};
    for (MessageKind kind = 0; kind < MESSAGE_COUNT; kind++)
        seeds_add(seeds);
    Random random = 1;
    for (int tick = 0; tick < 60; tick++) {
        busy_step(&world, &random);
        server_tick(server);
        network_pump(network, 0);
        for (Message message; link_receive(link, test_content(), FRAME_LIMIT, &message,
                                           &(Error){""}) == RECEIVED_MESSAGE;)
            if (heard[message.kind]++ < OF_A_KIND)
                message_put(&seeds->items[first + message.kind], &message);
    }
    assert_true(heard[MESSAGE_ENTITY]);
    for (MessageKind kind = 0; kind < MESSAGE_COUNT; kind++)
        if (!heard[kind])
            message_put(&seeds->items[first + kind], &(Message){.kind = kind});
    server_destroy(server, network);
    link_destroy(link);
    scenario_end(&world);
    network_destroy(network);
}

DEFINE_TARGET(to_client);
