#include "rules/arms/arms.h"

const Family arms_family = {0};
