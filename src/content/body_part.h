// content/body_part.h: one part of a body.
#pragma once
#include "content/content.h"

#define BODY_PART_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(BodyPart, body_part, BODY_PART_FIELDS);

bool body_part_check(const Content *content, NameId id, Error *error);
