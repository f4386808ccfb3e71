#include "console/verbs.h"

const Verb health_verbs[] = {
    {0},
};
