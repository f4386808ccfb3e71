#include "rules/health/health.h"

static const char *const trouble_names[] = {"none",   "oxygen", "low_pressure", "high_pressure",
                                            "poison", "heat",   "cold",         NULL};
DEFINE_FIELDS(Health, health, HEALTH_FIELDS, .limit = 100);
DEFINE_FIELDS(Lungs, lungs, LUNGS_FIELDS, .tank = -1);
DEFINE_FIELDS(Protection, protection, PROTECTION_FIELDS, .mask = false);
const Family health_family = {.components = (const FieldTable *const[]){
                                  &health_fields, &lungs_fields, &protection_fields, NULL}};
