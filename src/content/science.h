// content/science.h: a kind of research point.
#pragma once
#include "content/content.h"

#define SCIENCE_FIELDS(X, S)                               \
    X(S, TEXT, title, "What players are shown", PLAIN)     \
    X(S, TEXT, about, "Where its points come from", PLAIN) \
    X(S, NAME, sprite, "Its emblem", .kind = KIND_SPRITE)
DECLARE_FIELDS(Science, science, SCIENCE_FIELDS);

// For a field of AMOUNTS.
#define POINTS_UP_TO(most) .kind = KIND_SCIENCE, RANGE(0, most)

bool science_check(const Content *content, NameId id, Error *error);
// How many fit in an Amounts, with the empty name.
NameId science_count(const Content *content);
