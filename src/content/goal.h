// content/goal.h: something for the crew, or a traitor, to achieve.
#pragma once
#include "content/content.h"

#define GOAL_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Goal, goal, GOAL_FIELDS);

bool goal_check(const Content *content, NameId id, Error *error);
