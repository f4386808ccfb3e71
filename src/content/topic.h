// content/topic.h: a written page of the guide, or one more section of such a page.
#pragma once
#include "content/content.h"

#define TOPIC_FIELDS(X, S)                                                                    \
    X(S, TEXT, title, "What players are shown", PLAIN)                                        \
    X(S, TEXT, text, "A paragraph; {use} stands for the player's key for that action", PLAIN) \
    X(S, TEXT, more, "A second one", PLAIN)                                                   \
    X(S, NAME, within, "The topic that it is a section of, or none", .kind = KIND_TOPIC)      \
    X(S, INT, rank, "The lowest comes first", RANGE(0, 1000))                                 \
    X(S, NAME, sprite, "Its picture", .kind = KIND_SPRITE)                                    \
    X(S, NAMES, see, "Things that it links to, and that link back", .kind = KIND_ARCHETYPE)
DECLARE_FIELDS(Topic, topic, TOPIC_FIELDS);

bool topic_check(const Content *content, NameId id, Error *error);
