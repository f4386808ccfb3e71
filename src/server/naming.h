// server/naming.h: finds whom the first words of a verb name. A name may hold spaces, so the
// longest that fits is taken, unless one is in double quotes. The start of a key does as well.
#pragma once
#include "base/text.h"

enum { KEY_START_LEAST = 8 };

// Set `words`, offer everyone, and then finish.
typedef struct {
    Slice words;
    bool whole; // nothing may follow the name
    size_t taken;
    const char *key; // of the best so far
    bool ambiguous;
    Guess guess;
} Naming;

// Whether they are the best so far.
bool naming_offer(Naming *naming, const char *name, const char *key);
// Gives the words that follow the name.
bool naming_finish(const Naming *naming, Slice *rest, Error *error);
