#include "net/listener.h"

#include "base/os.h"

#include <event2/event.h>
#include <event2/listener.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#define HANDSHAKE_SECONDS 10.0

typedef struct {
    Listener *listener;
    IpRange household;
    SSL *tls;
    struct event *watch; // of its socket
    double deadline;
    bool due;
} Handshake;

typedef struct {
    Link *link;
    IpRange household;
} Arrival;

struct Listener {
    struct evconnlistener *socket;
    Address address;
    SSL_CTX *identity;
    Doorman *doorman;
    VEC(Handshake *) handshakes; // the oldest first
    VEC(Arrival) arrivals;
    double spent; // seconds of this tick's share
    bool paused;
    struct event *resume;
    ListenerCounts counts;
};

static struct timeval interval(double seconds) {
    int64_t microseconds = (int64_t)(MAX(seconds, 0) * 1e6);
    return (struct timeval){microseconds / 1000000, microseconds % 1000000};
}

// The next tick ends the pause. The timer is for when none comes.
static void pause_for_a_tick(Listener *listener) {
    struct timeval wait = interval(2 * TICK_SECONDS);
    listener->paused = true;
    evconnlistener_disable(listener->socket);
    evtimer_add(listener->resume, &wait);
}

static void charge(Listener *listener, double since) {
    listener->spent += os_seconds() - since;
    if (listener->doorman && listener->spent > listener->doorman->seconds_per_tick)
        pause_for_a_tick(listener);
}

static void end_handshake(Listener *listener, size_t at, bool done) {
    Handshake *handshake = listener->handshakes.items[at];
    evutil_socket_t socket = event_get_fd(handshake->watch);
    event_free(handshake->watch);
    if (done) {
        VEC_PUSH(&listener->arrivals,
                 (Arrival){tls_adopt(listener_network(listener), socket, handshake->tls),
                           handshake->household});
    } else {
        listener->counts.failed++;
        SSL_free(handshake->tls);
        evutil_closesocket(socket);
    }
    free(handshake);
    Handshake **rest = &listener->handshakes.items[at];
    memmove(rest, rest + 1, (--listener->handshakes.count - at) * sizeof(Handshake *));
}

static void on_ready(evutil_socket_t socket, short what, void *context);

// Returns whether it is still under way.
static bool advance(Listener *listener, size_t at) {
    Handshake *handshake = listener->handshakes.items[at];
    double began = os_seconds();
    ERR_clear_error();
    int status = SSL_get_error(handshake->tls, SSL_accept(handshake->tls));
    ERR_clear_error(); // or it would be taken for another connection's
    bool waits = began < handshake->deadline &&
                 (status == SSL_ERROR_WANT_READ || status == SSL_ERROR_WANT_WRITE);
    if (waits) {
        struct timeval left = interval(handshake->deadline - began);
        handshake->due = false;
        event_assign(handshake->watch, listener_network(listener), event_get_fd(handshake->watch),
                     status == SSL_ERROR_WANT_READ ? EV_READ : EV_WRITE, on_ready, handshake);
        event_add(handshake->watch, &left);
    } else {
        end_handshake(listener, at, status == SSL_ERROR_NONE);
    }
    charge(listener, began);
    return waits;
}

static void work(Listener *listener) {
    for (size_t at = 0; !listener->paused && at < listener->handshakes.count;)
        at += !listener->handshakes.items[at]->due || advance(listener, at);
}

static void on_ready(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    Handshake *handshake = context;
    handshake->due = true;
    work(handshake->listener);
}

// Those under way go before any that are new.
static void on_resume(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    Listener *listener = context;
    listener->paused = false;
    listener->spent = 0;
    work(listener);
    if (!listener->paused)
        evconnlistener_enable(listener->socket);
}

static bool admits(const Listener *listener, IpRange household) {
    size_t waiting = 0;
    VEC_EACH (handshake, &listener->handshakes)
        waiting += ip_equal((*handshake)->household, household);
    VEC_EACH (arrival, &listener->arrivals)
        waiting += ip_equal(arrival->household, household);
    return !listener->doorman || listener->doorman->admits(listener->doorman, household, waiting);
}

static void begin_handshake(Listener *listener, evutil_socket_t socket, IpRange household) {
    while (listener->doorman && listener->handshakes.count >= listener->doorman->room)
        end_handshake(listener, 0, false);
    os_tune_socket(socket);
    Handshake *handshake = NEW(Handshake);
    *handshake = (Handshake){listener,
                             household,
                             SSL_new(listener->identity),
                             event_new(listener_network(listener), socket, 0, on_ready, handshake),
                             os_seconds() + HANDSHAKE_SECONDS,
                             true};
    if (!handshake->tls || !handshake->watch || !SSL_set_fd(handshake->tls, socket))
        abort();
    VEC_PUSH(&listener->handshakes, handshake);
}

static void on_accept(struct evconnlistener *from, evutil_socket_t socket, struct sockaddr *peer,
                      int peer_size, void *context) {
    (void)from, (void)peer_size;
    Listener *listener = context;
    double began = os_seconds();
    IpRange household = ip_household(ip_of(peer));
    if (admits(listener, household)) {
        listener->counts.accepted++;
        begin_handshake(listener, socket, household);
    } else {
        listener->counts.turned_away++;
        evutil_closesocket(socket);
    }
    charge(listener, began);
    work(listener);
}

// With no descriptors left, trying again at once would spin.
static void on_accept_error(struct evconnlistener *from, void *context) {
    (void)from;
    pause_for_a_tick(context);
}

Listener *listener_open(Network *network, const Address *address, Error *error) {
    Address bound = *address;
    struct evconnlistener *socket = address_bind(network, &bound, error);
    if (!socket)
        return NULL;
    Listener *listener = NEW(Listener);
    *listener = (Listener){
        .socket = socket, .address = bound, .resume = evtimer_new(network, on_resume, listener)};
    return listener;
}

void listener_close(Listener *listener) {
    if (!listener)
        return;
    while (listener->handshakes.count)
        end_handshake(listener, listener->handshakes.count - 1, false);
    VEC_EACH (arrival, &listener->arrivals)
        link_destroy(arrival->link);
    VEC_FREE(&listener->handshakes);
    VEC_FREE(&listener->arrivals);
    event_free(listener->resume);
    evconnlistener_free(listener->socket);
    free(listener);
}

void listener_start(Listener *listener, SSL_CTX *identity) {
    listener->identity = identity;
    evconnlistener_set_error_cb(listener->socket, on_accept_error);
    evconnlistener_set_cb(listener->socket, on_accept, listener);
}

void listener_post(Listener *listener, Doorman *doorman) {
    listener->doorman = doorman;
}

Network *listener_network(const Listener *listener) {
    return evconnlistener_get_base(listener->socket);
}

int listener_port(const Listener *listener) {
    return listener->address.port;
}

const char *listener_address(const Listener *listener) {
    return listener->address.text;
}

ListenerCounts listener_counts(const Listener *listener) {
    ListenerCounts counts = listener->counts;
    counts.waiting = listener->handshakes.count + listener->arrivals.count;
    return counts;
}

void listener_refresh(Listener *listener) {
    listener->spent = 0;
    if (!listener->paused)
        return;
    evtimer_del(listener->resume);
    event_active(listener->resume, EV_TIMEOUT, 0);
}

Link *listener_take(Listener *listener, IpRange *household) {
    if (!listener->arrivals.count)
        return NULL;
    Arrival first = listener->arrivals.items[0];
    memmove(listener->arrivals.items, listener->arrivals.items + 1,
            --listener->arrivals.count * sizeof first);
    *household = first.household;
    return first.link;
}
