// net/tls.h: links over TCP and TLS 1.3.
#pragma once
#include "net/identity.h"
#include "net/link.h"

#include <stdatomic.h>

typedef struct {
    char host[256];
    int port;
    char text[272]; // "host:port"
} Address;

// Reads "host", "host:port" or "[::1]:port".
bool address_parse(const char *text, Address *address, Error *error);

// Takes the port, and notes which it is if 0 was asked for.
struct evconnlistener *address_bind(Network *network, Address *address, Error *error);
// An open link for a socket whose handshake is done. It takes over both.
Link *tls_adopt(Network *network, int socket, SSL *tls);

// Returns once the link is open.
Link *tls_connect(Network *network, const Address *address, SSL_CTX *identity, Error *error);
// The same, but it gives up once another thread has set `cancelled`.
Link *tls_connect_unless(Network *network, const Address *address, SSL_CTX *identity,
                         const atomic_bool *cancelled, Error *error);
// The key at the other end of an open link.
Fingerprint tls_peer(const Link *link);

typedef struct {
    uint64_t sent, received;
} Traffic;
// The bytes that have crossed its socket.
Traffic tls_traffic(const Link *link);
