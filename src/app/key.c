// perigee key.
#include "app/subcommands.h"
#include "client/joining/player_key.h"
#include "net/tls.h"

#include <stdio.h>

static bool show(const char *key, char *const *operands, Error *outcome) {
    (void)operands;
    Fingerprint fingerprint;
    if (!player_key_fingerprint(key, &fingerprint, outcome))
        return false;
    error_write(outcome, "%s", fingerprint.digits);
    return true;
}

static bool export(const char *key, char *const *operands, Error *outcome) {
    return player_key_export(key, operands[1], outcome);
}

static bool import(const char *key, char *const *operands, Error *outcome) {
    return player_key_import(key, operands[1], outcome);
}

static bool trust(const char *key, char *const *operands, Error *outcome) {
    (void)key;
    Address address;
    Fingerprint fingerprint;
    if (!address_parse(operands[1], &address, outcome))
        return false;
    if (!fingerprint_read(text_trim(slice_of(operands[2])), &fingerprint))
        return error_set(outcome, "\"%s\" is not a fingerprint, which is 64 hexadecimal digits",
                         operands[2]);
    char *pins = known_servers_path(outcome);
    bool ok = pins && identity_pin(pins, address.text, fingerprint, outcome);
    if (ok)
        error_write(outcome, "%s must now prove the key %s.", address.text, fingerprint.digits);
    free(pins);
    return ok;
}

bool run_key(const Options *options, Error *error) {
    static const struct {
        const char *name, *takes;
        size_t count;
        bool (*run)(const char *key, char *const *operands, Error *outcome);
    } actions[] = {{"show", "nothing more", 0, show},
                   {"export", "a FILE", 1, export},
                   {"import", "a FILE", 1, import},
                   {"trust", "HOST[:PORT] and a FINGERPRINT", 2, trust}};
    const Strings *operands = &options->operands;
    Guess guess = {.typed = slice_of(operands->count ? operands->items[0] : "show")};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        guess_offer(&guess, actions[i].name);
        if (!text_is(guess.typed, actions[i].name))
            continue;
        if (operands->count && operands->count - 1 != actions[i].count)
            return error_set(error, "key %s takes %s", actions[i].name, actions[i].takes);
        return actions[i].run(options->key, operands->items, error) && puts(error->message) >= 0;
    }
    guess_report(&guess, "action", error);
    return false;
}
