#include "content/goal.h"

static const char *const side_names[] = {"crew", "standing", "traitor", NULL};
static const char *const measure_names[] = {"research",  "credits", "tagged", "delivered", "alive",
                                            "escaped",   "air",     "power",  "stolen",    "killed",
                                            "sabotaged", "fled",    NULL};

DEFINE_FIELDS(Goal, goal, GOAL_FIELDS, .weight = 10, .range = 2, .amount = 1, .grows = 1);

bool goal_check(const Content *content, NameId id, Error *error) {
    const Goal *goal = &content->goals[id];
    bool counts_things = goal->measure == MEASURE_TAGGED || goal->measure == MEASURE_DELIVERED ||
                         goal->measure == MEASURE_STOLEN;
    if (!goal->title.bytes[0])
        return error_set(error, "it needs a title");
    if (counts_things != (goal->tag != 0))
        return error_set(error, "the measure %s %s \"tag\"", measure_names[goal->measure],
                         counts_things ? "needs a" : "has no");
    if ((goal->measure == MEASURE_DELIVERED) != (goal->to != 0))
        return error_set(error, "the measure delivered needs \"to\", and no other has it");
    if (goal->measure >= MEASURE_STOLEN && goal->side != SIDE_TRAITOR)
        return error_set(error, "the measure %s is only for the side traitor",
                         measure_names[goal->measure]);
    return goal->grows == 1 || (!goal->at_most && goal->amount) ||
           error_set(error, "one that grows needs an amount to reach");
}
