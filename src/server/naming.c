#include "server/naming.h"

#include <ctype.h>
#include <strings.h>

static bool ends_at(const Naming *naming, size_t size) {
    return size == naming->words.size ||
           (!naming->whole && isspace((unsigned char)naming->words.bytes[size]));
}

static size_t match_name(const Naming *naming, const char *name, bool quoted) {
    const char *typed = naming->words.bytes;
    size_t length = strlen(name), size = length + (quoted ? 2 : 0);
    bool fits = length && size <= naming->words.size && ends_at(naming, size) &&
                strncasecmp(typed + quoted, name, length) == 0 &&
                (!quoted || (typed[0] == '"' && typed[size - 1] == '"'));
    return fits ? size : 0;
}

static size_t match_key(const Naming *naming, const char *key) {
    Slice word = text_take_word(&(Slice){naming->words.bytes, naming->words.size});
    bool fits = word.size >= KEY_START_LEAST && word.size <= strlen(key) &&
                ends_at(naming, word.size) && strncasecmp(word.bytes, key, word.size) == 0;
    return fits ? word.size : 0;
}

static Slice first_name(const Naming *naming) {
    Slice words = naming->words;
    return naming->whole ? words : text_take_word(&words);
}

bool naming_offer(Naming *naming, const char *name, const char *key) {
    naming->guess.typed = first_name(naming);
    guess_offer(&naming->guess, name);
    size_t taken = match_key(naming, key);
    taken = taken ? taken : match_name(naming, name, true);
    taken = taken ? taken : match_name(naming, name, false);
    if (taken && taken == naming->taken)
        naming->ambiguous |= strcmp(key, naming->key) != 0;
    if (taken <= naming->taken)
        return false;
    naming->taken = taken;
    naming->key = key;
    naming->ambiguous = false;
    return true;
}

bool naming_finish(const Naming *naming, Slice *rest, Error *error) {
    if (!naming->words.size)
        return error_set(error, "a player's name is missing");
    if (naming->ambiguous)
        return error_set(error, "%.*s could be more than one player: give their key, from who",
                         (int)naming->taken, naming->words.bytes);
    if (!naming->taken) {
        Guess guess = naming->guess;
        guess.typed = first_name(naming);
        guess_report(&guess, "player", error);
        return false;
    }
    *rest =
        text_trim((Slice){naming->words.bytes + naming->taken, naming->words.size - naming->taken});
    return true;
}
