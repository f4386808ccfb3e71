#include "console/verbs.h"

const Verb story_verbs[] = {
    {0},
};
