#include "client/joining/player_key.h"

#include "base/os.h"

#define USUAL_FILE "player.key"

SSL_CTX *player_key_load(const char *key, Error *error) {
    return identity_load(key, USUAL_FILE, error);
}

bool player_key_fingerprint(const char *key, Fingerprint *fingerprint, Error *error) {
    SSL_CTX *identity = player_key_load(key, error);
    if (!identity)
        return false;
    *fingerprint = identity_fingerprint(identity);
    identity_free(identity);
    return true;
}

bool player_key_export(const char *key, const char *to, Error *outcome) {
    SSL_CTX *identity = player_key_load(key, outcome);
    bool ok = identity && identity_export(identity, to, outcome);
    if (ok)
        error_write(outcome, "Your key is in %s. Whoever has that file can play as you.", to);
    identity_free(identity);
    return ok;
}

bool player_key_import(const char *key, const char *from, Error *outcome) {
    char *path = key ? string_copy(key) : os_data_path(USUAL_FILE, outcome), *kept = NULL;
    bool ok = path && identity_import(from, path, &kept, outcome);
    if (ok)
        error_write(outcome, "You now play with the key from %s.%s%s", from,
                    kept ? " The one that you had is kept as " : "", kept ? kept : "");
    free(path);
    free(kept);
    return ok;
}

char *known_servers_path(Error *error) {
    return os_data_path("known_servers", error);
}
