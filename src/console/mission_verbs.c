#include "console/verbs.h"

const Verb mission_verbs[] = {
    {0},
};
