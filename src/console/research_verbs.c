#include "console/verbs.h"

const Verb research_verbs[] = {
    {0},
};
