#include "console/verbs.h"

const Verb arms_verbs[] = {
    {0},
};
