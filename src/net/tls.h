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

typedef struct Listener Listener;

// Takes the port. Nobody gets in until it has an identity.
Listener *listener_open(Network *network, const Address *address, Error *error);
void listener_close(Listener *listener);
void listener_start(Listener *listener, SSL_CTX *identity);
// The one that was chosen, if port 0 was asked for.
int listener_port(const Listener *listener);
// As "host:port", with that port.
const char *listener_address(const Listener *listener);
// A link that has connected and may still be opening, or NULL.
Link *listener_take(Listener *listener);

// Returns once the link is open.
Link *tls_connect(Network *network, const Address *address, SSL_CTX *identity, Error *error);
// The same, but it gives up once another thread has set `cancelled`.
Link *tls_connect_unless(Network *network, const Address *address, SSL_CTX *identity,
                         const atomic_bool *cancelled, Error *error);
// The key at the other end of an open link.
Fingerprint tls_peer(const Link *link);
