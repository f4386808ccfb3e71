// content/body_part.h: one part of a body.
#pragma once
#include "content/content.h"

// What is lost when it is maimed.
typedef enum { PART_USE_NONE, PART_USE_WALKING, PART_USE_WORKING, PART_USE_WAKING } PartUse;

// Its corners are shares of the body: to the right and forward from -1 to 1, and up from 0 to 1.
#define BODY_PART_FIELDS(X, S)                                                           \
    X(S, TEXT, title, "What players are shown", PLAIN)                                   \
    X(S, VEC3, from, "Its least corner: right, up and forward, as shares", RANGE(-1, 1)) \
    X(S, VEC3, to, "Its greatest corner", RANGE(-1, 1))                                  \
    X(S, REAL, bulk, "How much it takes of harm that comes all over", RANGE(0.01, 100))  \
    X(S, REAL, limit, "The share of the body's limit that maims it", RANGE(0.01, 1))     \
    X(S, CHOICE, use, "What it is needed for", .choices = part_use_names)
DECLARE_FIELDS(BodyPart, body_part, BODY_PART_FIELDS);

bool body_part_check(const Content *content, NameId id, Error *error);
