// net/identity.h: the key that a player or a server is known by, and the keys a player has met.
#pragma once
#include "base/digest.h"
#include "base/error.h"

#include <openssl/types.h>

// Reads the key in that file, or makes one there that only its user can read. Returns a context for
// TLS 1.3 that proves this key and demands one of the other side. Free it with identity_free.
// If `path` is NULL, the file is `usual` in the user's data folder.
SSL_CTX *identity_load(const char *path, const char *usual, Error *error);
void identity_free(SSL_CTX *identity);
// The SHA-256 of the public key.
Fingerprint identity_fingerprint(const SSL_CTX *identity);
// Of the other side, once the handshake is done.
Fingerprint identity_of_peer(const SSL *connection);

// Writes the key to a new file that only its user can read.
bool identity_export(const SSL_CTX *identity, const char *to, Error *error);
// Makes the key in `from` the one at `path`. Any other that was there is first put in a new file
// beside it, whose name `kept` is then given, for the caller to free.
bool identity_import(const char *from, const char *path, char **kept, Error *error);

// Notes a server's key in the file at `path` the first time, and refuses any other after that.
bool identity_check_pin(const char *path, const char *server, Fingerprint key, Error *error);
// The one that is noted there, or nothing.
Fingerprint identity_pinned(const char *path, const char *server);
// Notes it in place of any other.
bool identity_pin(const char *path, const char *server, Fingerprint key, Error *error);
