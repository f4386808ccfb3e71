#include "net/tls.h"

#include "base/os.h"

#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/listener.h>
#include <openssl/ssl.h>

#define CONNECT_SECONDS 10.0
enum { BACKLOG = 1024 };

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

struct evconnlistener *address_bind(Network *network, Address *address, Error *error) {
    struct evutil_addrinfo *found = resolve(address, error);
    if (!found)
        return NULL;
    struct evconnlistener *socket = evconnlistener_new_bind(
        network, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        BACKLOG, found->ai_addr, (int)found->ai_addrlen);
    if (socket) {
        address->port = os_socket_port(evconnlistener_get_fd(socket));
        spell(address);
    } else {
        error_write(error, "cannot listen on %s: %s", address->text,
                    evutil_socket_error_to_string(EVUTIL_SOCKET_ERROR()));
    }
    evutil_freeaddrinfo(found);
    return socket;
}

static Link *secure(Network *network, evutil_socket_t socket, SSL *tls,
                    enum bufferevent_ssl_state state) {
    struct bufferevent *stream =
        bufferevent_openssl_socket_new(network, socket, tls, state, BEV_OPT_CLOSE_ON_FREE);
    if (!stream)
        abort();
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    return link_create(stream);
}

Link *tls_adopt(Network *network, int socket, SSL *tls) {
    Link *link = secure(network, socket, tls, BUFFEREVENT_SSL_OPEN);
    bufferevent_trigger_event(link_stream(link), BEV_EVENT_CONNECTED, 0);
    return link;
}

static Link *connect_to(Network *network, const struct evutil_addrinfo *target, SSL_CTX *identity,
                        const atomic_bool *cancelled, Error *error) {
    int socket = os_connect(target->ai_addr, target->ai_addrlen, CONNECT_SECONDS, cancelled, error);
    if (socket < 0)
        return NULL;
    Link *link = secure(network, socket, SSL_new(identity), BUFFEREVENT_SSL_CONNECTING);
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
    atomic_bool never = false;
    return tls_connect_unless(network, address, identity, &never, error);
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

Traffic tls_traffic(const Link *link) {
    const SSL *tls = bufferevent_openssl_get_ssl(link_stream(link));
    return (Traffic){BIO_number_written(SSL_get_wbio(tls)), BIO_number_read(SSL_get_rbio(tls))};
}
