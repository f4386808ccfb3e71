// content/tally.h: a whole number that a save keeps, such as its money or a choice that was made.
#pragma once
#include "content/content.h"

#define TALLY_LIMIT 1000000000

#define TALLY_KIND_FIELDS(X, S)                                                                    \
    X(S, TEXT, title, "What players are shown; without one, they are not told it", PLAIN)          \
    X(S, INT, starts, "What it is in a new save", RANGE(0, TALLY_LIMIT))                           \
    X(S, NAME, paid_from, "The tally that `pay` takes from to lower this one", .kind = KIND_TALLY) \
    X(S, INT, most, "It stays between 0 and this", RANGE(1, TALLY_LIMIT))
DECLARE_FIELDS(TallyKind, tally_kind, TALLY_KIND_FIELDS);

bool tally_kind_check(const Content *content, NameId id, Error *error);
