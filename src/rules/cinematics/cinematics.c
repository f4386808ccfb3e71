#include "rules/cinematics/cinematics.h"

const Family cinematics_family = {0};
