// content/tech.h: a node of the tech tree.
#pragma once
#include "content/content.h"

#define TECH_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Tech, tech, TECH_FIELDS);

bool tech_check(const Content *content, NameId id, Error *error);
