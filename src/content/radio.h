// content/radio.h: a radio channel.
#pragma once
#include "content/content.h"

#define RADIO_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Radio, radio, RADIO_FIELDS);

bool radio_check(const Content *content, NameId id, Error *error);
