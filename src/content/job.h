// content/job.h: a job on the station.
#pragma once
#include "content/content.h"

#define JOB_FIELDS(X, S)                                                                      \
    X(S, TEXT, title, "What players are shown", PLAIN)                                        \
    X(S, TEXT, purpose, "What it is for, in a sentence or two", PLAIN)                        \
    X(S, INT, rank, "Lists show the lowest first", RANGE(0, 1000))                            \
    X(S, BOOL, crew, "It is one of the station's own, and players may take it", PLAIN)        \
    X(S, BOOL, unlimited, "Any number of players may take it, and need no post", PLAIN)       \
    X(S, INT, posts, "A map's posts for it beyond this many are not filled", RANGE(0, 10000)) \
    X(S, NAME, card, "The ID card that they get, or none", .kind = KIND_ARCHETYPE)            \
    X(S, NAMES, access, "What that opens", .kind = KIND_ACCESS)                               \
    X(S, NAMES, kit, "Items that they get; they wear what they can", .kind = KIND_ARCHETYPE)  \
    X(S, NAMES, stacks, "Items that they get a full stack of", .kind = KIND_ARCHETYPE)        \
    X(S, NAME, uniform, "Drawn over them", .kind = KIND_SPRITE)
DECLARE_FIELDS(Job, job, JOB_FIELDS);

bool job_check(const Content *content, NameId id, Error *error);
