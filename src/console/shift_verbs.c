#include "console/verbs.h"

const Verb shift_verbs[] = {
    {0},
};
