// The bytes of a connection, as they come out of TLS.
#include "fuzz/target.h"
#include "net/link.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>

static void try_input(Slice input) {
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    bufferevent_write(link_stream(ours), input.bytes, input.size);
    network_pump(network, 0);
    for (Message message; link_receive(theirs, test_content(), FRAME_LIMIT, &message,
                                       &(Error){""}) == RECEIVED_MESSAGE;)
        continue;
    link_destroy(ours);
    link_destroy(theirs);
    network_destroy(network);
}

static void sow(Seeds *seeds) {
    Network *network = network_create();
    Link *ours = NULL, *theirs = NULL;
    link_create_pair(network, &ours, &theirs);
    for (int repeats = 1; repeats <= 100; repeats *= 100) { // the second is compressed
        for (int i = 0; i < repeats; i++)
            for (MessageKind kind = 0; kind < MESSAGE_COUNT; kind++)
                link_put(ours, &(Message){.kind = kind});
        link_flush(ours);
        network_pump(network, 0);
        struct evbuffer *bytes = bufferevent_get_input(link_stream(theirs));
        buffer_append(seeds_add(seeds), evbuffer_pullup(bytes, -1), evbuffer_get_length(bytes));
    }
    link_destroy(ours);
    link_destroy(theirs);
    network_destroy(network);
}

DEFINE_TARGET(frames);
