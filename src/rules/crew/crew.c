#include "rules/crew/crew.h"

const Family crew_family = {0};
