#include "rules/hunters/hunters.h"

const Family hunters_family = {0};
