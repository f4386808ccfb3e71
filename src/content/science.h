// content/science.h: a kind of research point.
#pragma once
#include "content/content.h"

#define SCIENCE_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Science, science, SCIENCE_FIELDS);

bool science_check(const Content *content, NameId id, Error *error);
