#include "console/verbs.h"

const Verb service_verbs[] = {
    {0},
};
