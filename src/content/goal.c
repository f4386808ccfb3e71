#include "content/goal.h"

DEFINE_FIELDS(Goal, goal, GOAL_FIELDS, .title = {""});

bool goal_check(const Content *content, NameId id, Error *error) {
    return content->goals[id].title.bytes[0] || error_set(error, "it needs a title");
}
