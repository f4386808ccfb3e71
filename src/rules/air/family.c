#include "rules/air/air.h"

DEFINE_MARKER(seal);
DEFINE_FIELDS(Atmosphere, atmosphere, ATMOSPHERE_FIELDS, .kelvin = 293.15);
DEFINE_FIELDS(Ledger, ledger, LEDGER_FIELDS, .vented = {{0}});

const Family air_family = {
    .components =
        (const FieldTable *const[]){&seal_fields, &atmosphere_fields, &ledger_fields, NULL},
};
