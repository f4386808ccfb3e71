#include "rules/power/power.h"

static const char *const circuit_names[] = {"equipment", "lighting", "life", NULL};
static const char *const told_names[] = {"nothing", "on", "off", NULL};
DEFINE_FIELDS(Power, power, POWER_FIELDS, .on = false);
DEFINE_FIELDS(Generator, generator, GENERATOR_FIELDS, .on = true);
DEFINE_FIELDS(Battery, battery, BATTERY_FIELDS, .capacity = 0);
DEFINE_FIELDS(Controller, controller, CONTROLLER_FIELDS, .equipment = true, .lighting = true,
              .life = true);
DEFINE_MARKER(gravity);

static void refuel(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    Generator *generator = generator_edit(sim->entities, entity);
    if (generator)
        generator->fuel += generator->refuel;
}

const Family power_family = {
    .components = (const FieldTable *const[]){&power_fields, &generator_fields, &battery_fields,
                                              &controller_fields, &gravity_fields, NULL},
    .actions = (const ActionType[]){{"refuel", refuel}, {0}}};
