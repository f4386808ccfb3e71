#include "rules/attire/attire.h"

DEFINE_FIELDS(PersonLooks, looks, LOOKS_FIELDS, .skin = 0);

const Family attire_family = {
    .components = (const FieldTable *const[]){&looks_fields, NULL},
};
