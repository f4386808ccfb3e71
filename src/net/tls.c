#include "net/tls.h"

#include "base/os.h"

#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/listener.h>
#include <openssl/ssl.h>

#define CONNECT_SECONDS 10.0

static void spell(Address *address) {
    snprintf(address->text, sizeof address->text, strchr(address->host, ':') ? "[%s]:%d" : "%s:%d",
             address->host, address->port);
}

bool address_parse(const char *text, Address *address, Error *error) {
    Slice host = text_trim(slice_of(text));
    const char *end = host.bytes + host.size, *colon = strrchr(host.bytes, ':');
    bool bracketed = host.bytes[0] == '[';
    int64_t port = DEFAULT_PORT;
    if (colon && (bracketed ? colon[-1] == ']' : colon == strchr(host.bytes, ':'))) {
        host.size = (size_t)(colon - host.bytes);
        if (!text_to_integer((Slice){colon + 1, (size_t)(end - colon - 1)}, 0, 65535, &port, error))
            return error_prefix(error, "the port of %s: ", text);
    }
    if (bracketed && host.bytes[host.size - 1] == ']')
        host = (Slice){host.bytes + 1, host.size - 2};
    if (!host.size || host.size >= sizeof address->host)
        return error_set(error, "\"%s\" is not an address such as 127.0.0.1:%d", text,
                         DEFAULT_PORT);
    address->port = (int)port;
    snprintf(address->host, sizeof address->host, "%.*s", SLICE_PRINT(host));
    spell(address);
    return true;
}

static struct evutil_addrinfo *resolve(const Address *address, Error *error) {
    char port[12];
    snprintf(port, sizeof port, "%d", address->port);
    struct evutil_addrinfo *found = NULL, hints = {.ai_socktype = SOCK_STREAM};
    int status = evutil_getaddrinfo(address->host, port, &hints, &found);
    if (status)
        error_write(error, "%s: %s", address->host, evutil_gai_strerror(status));
    return status ? NULL : found;
}

static Link *secure(Network *network, evutil_socket_t socket, SSL_CTX *identity,
                    enum bufferevent_ssl_state role) {
    struct bufferevent *stream = bufferevent_openssl_socket_new(network, socket, SSL_new(identity),
                                                                role, BEV_OPT_CLOSE_ON_FREE);
    if (!stream)
        abort();
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    return link_create(stream);
}

struct Listener {
    struct evconnlistener *socket;
    Address address;
    SSL_CTX *identity;
    VEC(Link *) arrived;
};

static void on_accept(struct evconnlistener *from, evutil_socket_t socket, struct sockaddr *peer,
                      int peer_size, void *context) {
    (void)peer, (void)peer_size;
    Listener *listener = context;
    os_tune_socket(socket);
    VEC_PUSH(&listener->arrived, secure(evconnlistener_get_base(from), socket, listener->identity,
                                        BUFFEREVENT_SSL_ACCEPTING));
}

// With no descriptors left, trying again at once would spin. listener_take resumes.
static void on_accept_error(struct evconnlistener *from, void *context) {
    (void)context;
    evconnlistener_disable(from);
}

Listener *listener_open(Network *network, const Address *address, Error *error) {
    struct evutil_addrinfo *found = resolve(address, error);
    if (!found)
        return NULL;
    struct evconnlistener *socket = evconnlistener_new_bind(
        network, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE, 512,
        found->ai_addr, (int)found->ai_addrlen);
    if (!socket)
        error_write(error, "cannot listen on %s: %s", address->text,
                    evutil_socket_error_to_string(EVUTIL_SOCKET_ERROR()));
    evutil_freeaddrinfo(found);
    if (!socket)
        return NULL;
    Listener *listener = NEW(Listener);
    listener->socket = socket;
    listener->address = *address;
    listener->address.port = os_socket_port(evconnlistener_get_fd(socket));
    spell(&listener->address);
    return listener;
}

void listener_close(Listener *listener) {
    if (!listener)
        return;
    evconnlistener_free(listener->socket);
    VEC_EACH (link, &listener->arrived)
        link_destroy(*link);
    VEC_FREE(&listener->arrived);
    free(listener);
}

void listener_start(Listener *listener, SSL_CTX *identity) {
    listener->identity = identity;
    evconnlistener_set_error_cb(listener->socket, on_accept_error);
    evconnlistener_set_cb(listener->socket, on_accept, listener);
}

int listener_port(const Listener *listener) {
    return listener->address.port;
}

const char *listener_address(const Listener *listener) {
    return listener->address.text;
}

Link *listener_take(Listener *listener) {
    evconnlistener_enable(listener->socket);
    return listener->arrived.count ? listener->arrived.items[--listener->arrived.count] : NULL;
}

static Link *connect_to(Network *network, const struct evutil_addrinfo *target, SSL_CTX *identity,
                        const atomic_bool *cancelled, Error *error) {
    int socket = os_connect(target->ai_addr, target->ai_addrlen, CONNECT_SECONDS, cancelled, error);
    if (socket < 0)
        return NULL;
    Link *link = secure(network, socket, identity, BUFFEREVENT_SSL_CONNECTING);
    for (double end = os_seconds() + CONNECT_SECONDS; link_status(link) == LINK_OPENING &&
                                                      os_seconds() < end && !os_stop_asked() &&
                                                      !*cancelled;)
        network_pump(network, 0.001);
    if (link_status(link) == LINK_OPEN)
        return link;
    error_write(error, "it does not answer as a Perigee server");
    link_destroy(link);
    return NULL;
}

Link *tls_connect(Network *network, const Address *address, SSL_CTX *identity, Error *error) {
    return tls_connect_unless(network, address, identity, &(atomic_bool){false}, error);
}

Link *tls_connect_unless(Network *network, const Address *address, SSL_CTX *identity,
                         const atomic_bool *cancelled, Error *error) {
    struct evutil_addrinfo *found = resolve(address, error);
    if (!found)
        return NULL;
    Link *link = NULL;
    for (const struct evutil_addrinfo *target = found; target && !link; target = target->ai_next)
        link = connect_to(network, target, identity, cancelled, error);
    evutil_freeaddrinfo(found);
    if (!link)
        error_prepend(error, "cannot reach %s: ", address->text);
    return link;
}

Fingerprint tls_peer(const Link *link) {
    return identity_of_peer(bufferevent_openssl_get_ssl(link_stream(link)));
}
