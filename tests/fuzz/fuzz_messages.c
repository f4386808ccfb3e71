// Messages, after a proper greeting. The first byte says whether a server or a client gets them.
#include "client/connection.h"
#include "client/view.h"
#include "server/peer.h"
#include "support/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void feed_server(Network *network, Link *ours, Link *theirs, Slice bytes) {
    Scenario world = scenario_start(NULL, "station");
    Peer *peer = peer_create(theirs, false);
    Error error;
    assert_ok(submit_join(world.sim, (Join){slice_of("key"), slice_of("")}, &peer->entity, &error),
              &error);
    link_put_bytes(ours, bytes);
    link_flush(ours);
    network_pump(network, 0);
    Message message;
    while (link_receive(theirs, test_content(), FRAME_LIMIT, &message, &error) ==
               RECEIVED_MESSAGE &&
           peer_handle(peer, world.sim, NULL, &message, &error))
        peer_step(peer, world.sim);
    peer_destroy(peer);
    scenario_end(&world);
}

static void feed_client(Network *network, Link *ours, Link *theirs, Slice bytes) {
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
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    (data[0] % 2 ? feed_server : feed_client)(network, ours, theirs,
                                              (Slice){(const char *)data + 1, size - 1});
    link_destroy(ours);
    network_destroy(network);
    return 0;
}
