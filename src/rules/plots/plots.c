#include "rules/plots/plots.h"

const Family plots_family = {0};
