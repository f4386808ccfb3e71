#include "console/verbs.h"

const Verb vehicle_verbs[] = {
    {0},
};
