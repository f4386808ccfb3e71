// Messages, after a proper greeting. The first byte says whether a server or a client gets them.
#include "client/connection.h"
#include "client/view.h"
#include "server/server.h"
#include "support/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void feed_server(Network *network, Slice bytes) {
    Scenario world = scenario_start(NULL, "station");
    Server *server = server_create((ServerSetup){.sim = world.sim, .max_players = 1});
    Connection *connection =
        connection_create(server_connect_local(server, network), test_content(), "", 0);
    network_pump(network, 0);
    server_tick(server);
    server_peers(server)->items[0]->authority = AUTHORITY_PLAYER;
    link_put_bytes(connection->link, bytes);
    link_flush(connection->link);
    for (int tick = 0; tick < 3; tick++) {
        network_pump(network, 0);
        server_tick(server);
    }
    server_destroy(server, network);
    connection_destroy(connection);
    scenario_end(&world);
}

static void feed_client(Network *network, Slice bytes) {
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    Connection *connection = connection_create(theirs, test_content(), "", 0);
    link_put(ours, &(Message){MESSAGE_WELCOME, .welcome = {1, 1, .height = 4}});
    link_put(ours, &(Message){MESSAGE_ENTITY,
                              .entity_news = {1, .archetype = test_content()->worlds[1].player}});
    link_put_bytes(ours, bytes);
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
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Network *network = network_create();
    (data[0] % 2 ? feed_server : feed_client)(network, (Slice){(const char *)data + 1, size - 1});
    network_destroy(network);
    return 0;
}
