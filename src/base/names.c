#include "base/names.h"

#include <ctype.h>
#include <xxhash.h>

Key names_key(Slice name) {
    XXH128_hash_t hash = {0};
    for (size_t done = 0; done < name.size;) {
        char lower[128];
        size_t size = MIN(sizeof lower, name.size - done);
        for (size_t i = 0; i < size; i++)
            lower[i] = (char)tolower((unsigned char)name.bytes[done + i]);
        hash = XXH3_128bits_withSeed(lower, size, hash.low64);
        done += size;
    }
    return (Key){hash.low64, hash.high64};
}

bool names_find(const Names *names, Slice name, NameId *id) {
    uint64_t stored = table_number(&names->ids, names_key(name));
    *id = stored ? (NameId)(stored - 1) : 0;
    return stored != 0;
}

NameId names_add(Names *names, Slice name) {
    NameId id = 0;
    if (names_find(names, name, &id))
        return id;
    VEC_PUSH(&names->texts, string_format("%.*s", SLICE_PRINT(name)));
    table_set_number(&names->ids, names_key(name), names->texts.count);
    return names_count(names) - 1;
}

bool names_require(const Names *names, Slice name, NameId *id, Error *error) {
    if (names_find(names, name, id))
        return true;
    Guess guess = {.typed = name};
    VEC_EACH (text, &names->texts)
        guess_offer(&guess, *text);
    guess_report(&guess, names->noun, error);
    return false;
}

void names_copy(Names *to, const Names *from) {
    *to = (Names){.noun = from->noun};
    VEC_EACH (text, &from->texts)
        names_add(to, slice_of(*text));
}

void names_free(Names *names) {
    strings_free(&names->texts);
    table_free(&names->ids);
}
