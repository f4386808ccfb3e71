// content/lesson.h: one step of the tutorial.
#pragma once
#include "content/content.h"

#define LESSON_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Lesson, lesson, LESSON_FIELDS);

bool lesson_check(const Content *content, NameId id, Error *error);
