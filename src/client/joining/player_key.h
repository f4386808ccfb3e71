// client/joining/player_key.h: what a player can do with the key that they are known by, from the
// menu or the command line. `key` is the file that --key names, or NULL for the usual one.
#pragma once
#include "net/identity.h"

// These two make the key if it is missing.
SSL_CTX *player_key_load(const char *key, Error *error);
bool player_key_fingerprint(const char *key, Fingerprint *fingerprint, Error *error);
// `outcome` says what was done, or why it was not.
bool player_key_export(const char *key, const char *to, Error *outcome);
bool player_key_import(const char *key, const char *from, Error *outcome);

// The file of the servers' keys that they have met. The caller frees it.
char *known_servers_path(Error *error);
