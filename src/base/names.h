// base/names.h: turns names into small numbers and back. Letter case does not tell names apart.
#pragma once
#include "base/table.h"
#include "base/text.h"

typedef uint32_t NameId;

typedef struct {
    const char *noun; // what they name, for messages: "block"
    Strings texts;
    Table ids;
} Names;

// A 128-bit hash that stands for the name, so that tables never compare text.
Key names_key(Slice name);
// Returns the number that the name has, giving it the next one if it is new.
NameId names_add(Names *names, Slice name);
bool names_find(const Names *names, Slice name, NameId *id);
// As names_find, with an error that offers the nearest name.
bool names_require(const Names *names, Slice name, NameId *id, Error *error);
void names_copy(Names *to, const Names *from);
void names_free(Names *names);

static inline uint32_t names_count(const Names *names) {
    return (uint32_t)names->texts.count;
}

static inline const char *names_text(const Names *names, NameId id) {
    return names->texts.items[id];
}
