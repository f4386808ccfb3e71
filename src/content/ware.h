// content/ware.h: something that cargo buys or sells.
#pragma once
#include "content/content.h"

#define WARE_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Ware, ware, WARE_FIELDS);

bool ware_check(const Content *content, NameId id, Error *error);
