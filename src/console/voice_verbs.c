#include "console/verbs.h"

const Verb voice_verbs[] = {
    {0},
};
