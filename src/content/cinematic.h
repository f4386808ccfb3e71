// content/cinematic.h: a scene that is played to those who set it off.
#pragma once
#include "content/content.h"

#define CINEMATIC_FIELDS(X, S) X(S, TEXT, title, "What it is called", PLAIN)
DECLARE_FIELDS(Cinematic, cinematic, CINEMATIC_FIELDS);

bool cinematic_check(const Content *content, NameId id, Error *error);
