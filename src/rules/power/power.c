#include "rules/power/power.h"

DEFINE_FIELDS(Power, power, POWER_FIELDS, .on = false);

const Family power_family = {.components = (const FieldTable *const[]){&power_fields, NULL}};
