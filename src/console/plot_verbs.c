#include "console/verbs.h"

const Verb plot_verbs[] = {
    {0},
};
