// content/radio.h: a radio channel.
#pragma once
#include "content/content.h"

// What a line of chat starts with to be spoken aloud, and to everyone out of character.
#define PREFIX_ALOUD ":l"
#define PREFIX_EVERYONE ":o"

#define RADIO_FIELDS(X, S)                                                                \
    X(S, TEXT, title, "What players are shown", PLAIN)                                    \
    X(S, INT3, color, "Of its lines in the chat", RANGE(0, 255))                          \
    X(S, TEXT, prefix, "Typed at the start of a line, with a space, to choose it", PLAIN) \
    X(S, NAME, access, "What a card must open; with none, it is for all", .kind = KIND_ACCESS)
DECLARE_FIELDS(Radio, radio, RADIO_FIELDS);

bool radio_check(const Content *content, NameId id, Error *error);
