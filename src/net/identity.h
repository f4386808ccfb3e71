// net/identity.h: the key that a player or a server is known by, and the keys a player has met.
#pragma once
#include "base/error.h"

#include <openssl/types.h>

// The SHA-256 of a public key, in hexadecimal.
typedef struct {
    char digits[65];
} Fingerprint;

// Reads the key in that file, or makes one there that only its user can read. Returns a context for
// TLS 1.3 that proves this key and demands one of the other side. Free it with identity_free.
// If `path` is NULL, the file is `usual` in the user's data folder.
SSL_CTX *identity_load(const char *path, const char *usual, Error *error);
void identity_free(SSL_CTX *identity);
// Of the other side, once the handshake is done.
Fingerprint identity_of_peer(const SSL *connection);

// Notes a server's key in the file at `path` the first time, and refuses any other after that.
bool identity_check_pin(const char *path, const char *server, Fingerprint key, Error *error);
