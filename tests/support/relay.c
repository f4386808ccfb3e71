#include "support/relay.h"

#include "base/os.h"
#include "base/random.h"
#include "support/support.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netinet/in.h>

typedef struct {
    double due;
    size_t size;
} Parcel;

// One end, and what has come from it.
typedef struct {
    Relay *relay;
    struct bufferevent *stream;
    VEC(Parcel) parcels;
    size_t passed, waiting_bytes;
} End;

struct Relay {
    struct evconnlistener *listener;
    int target_port;
    End ends[2]; // the caller's, and the target's
    double now, delay, jitter;
    Random random;
};

void relay_advance(Relay *relay, double now) {
    relay->now = now;
    for (int side = 0; side < 2; side++) {
        End *end = &relay->ends[side];
        for (; end->passed < end->parcels.count && end->parcels.items[end->passed].due <= now;
             end->passed++) {
            size_t size = end->parcels.items[end->passed].size;
            evbuffer_remove_buffer(bufferevent_get_input(end->stream),
                                   bufferevent_get_output(relay->ends[!side].stream), size);
            end->waiting_bytes -= size;
        }
    }
}

static void on_read(struct bufferevent *stream, void *context) {
    End *end = context;
    Relay *relay = end->relay;
    size_t size = evbuffer_get_length(bufferevent_get_input(stream)) - end->waiting_bytes;
    VEC_PUSH(
        &end->parcels,
        (Parcel){relay->now + relay->delay + relay->jitter * random_real(&relay->random), size});
    end->waiting_bytes += size;
    relay_advance(relay, relay->now);
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t caller,
                      struct sockaddr *peer, int size, void *context) {
    (void)peer, (void)size;
    Relay *relay = context;
    struct sockaddr_in target = loopback(relay->target_port);
    const int sockets[] = {
        caller, os_connect((struct sockaddr *)&target, sizeof target, 5, NULL, &(Error){""})};
    os_tune_socket(caller);
    setsockopt(sockets[1], SOL_SOCKET, SO_RCVBUF, &(int){65536}, sizeof(int));
    for (int side = 0; side < 2; side++) {
        End *end = &relay->ends[side];
        end->relay = relay;
        end->stream = bufferevent_socket_new(evconnlistener_get_base(listener), sockets[side],
                                             BEV_OPT_CLOSE_ON_FREE);
        bufferevent_setcb(end->stream, on_read, NULL, NULL, end);
        bufferevent_enable(end->stream, EV_READ | EV_WRITE);
    }
}

Relay *relay_create(Network *network, int target_port) {
    Relay *relay = NEW(Relay);
    struct sockaddr_in address = loopback(0);
    relay->target_port = target_port;
    relay->listener = evconnlistener_new_bind(network, on_accept, relay, LEV_OPT_CLOSE_ON_FREE, 1,
                                              (struct sockaddr *)&address, sizeof address);
    assert_present(relay->listener);
    return relay;
}

void relay_destroy(Relay *relay) {
    if (!relay)
        return;
    for (int side = 0; side < 2; side++) {
        if (relay->ends[side].stream)
            bufferevent_free(relay->ends[side].stream);
        VEC_FREE(&relay->ends[side].parcels);
    }
    evconnlistener_free(relay->listener);
    free(relay);
}

int relay_port(const Relay *relay) {
    return os_socket_port(evconnlistener_get_fd(relay->listener));
}

void relay_set_delay(Relay *relay, double seconds, double jitter) {
    relay->delay = seconds;
    relay->jitter = jitter;
}

void relay_stall(Relay *relay, bool stalled) {
    (stalled ? bufferevent_disable : bufferevent_enable)(relay->ends[1].stream, EV_READ);
}
