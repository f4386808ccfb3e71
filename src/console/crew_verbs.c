#include "console/verbs.h"

const Verb crew_verbs[] = {
    {0},
};
