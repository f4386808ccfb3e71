#include "rules/vehicles/vehicles.h"

const Family vehicles_family = {0};
