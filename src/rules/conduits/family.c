#include "rules/conduits/conduits.h"

DEFINE_FIELDS(Port, port, PORT_FIELDS, .conduit = 0);
DEFINE_FIELDS(Junction, junction, JUNCTION_FIELDS, .open = false);

const Family conduits_family = {
    .components = (const FieldTable *const[]){&port_fields, &junction_fields, NULL},
};
