// rules/attire/attire.h: what people look like.
#pragma once
#include "sim/commands.h"

#define LOOKS_FIELDS(X, S)                                   \
    X(S, INT, skin, "Which of the skin tones", RANGE(0, 5))  \
    X(S, INT, hair, "Which of the hair styles", RANGE(0, 7)) \
    X(S, INT, hair_color, "Which of the hair colours", RANGE(0, 7))
DECLARE_COMPONENT(PersonLooks, looks, LOOKS_FIELDS);

extern const Family attire_family;
