// sim/events.h: what a world tells those who watch it.
#pragma once
#include "content/content.h"

#define STATE_CHANGED_FIELDS(X, S)                     \
    X(S, ENTITY, entity, "Whose machine moved", PLAIN) \
    X(S, NAME, state, "The state it entered", .kind = KIND_STATE)
DECLARE_FIELDS(StateChanged, state_changed, STATE_CHANGED_FIELDS);

#define SAID_FIELDS(X, S)                 \
    X(S, SLICE, name, "Who spoke", PLAIN) \
    X(S, SLICE, text, "What they said", PLAIN)
DECLARE_FIELDS(Said, said, SAID_FIELDS);

#define PRESENCE_FIELDS(X, S)              \
    X(S, SLICE, name, "The player", PLAIN) \
    X(S, BOOL, joined, "Whether they came or went", PLAIN)
DECLARE_FIELDS(Presence, presence, PRESENCE_FIELDS);
