// content/topic.h: a page of the guide.
#pragma once
#include "content/content.h"

#define TOPIC_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Topic, topic, TOPIC_FIELDS);

bool topic_check(const Content *content, NameId id, Error *error);
