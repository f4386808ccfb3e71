#include "rules/repairs/repairs.h"

const Family repairs_family = {0};
