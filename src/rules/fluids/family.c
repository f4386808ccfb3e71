#include "rules/fluids/fluids.h"

DEFINE_FIELDS(FluidHolder, fluid_holder, FLUID_HOLDER_FIELDS, .pipes = 1);
DEFINE_FIELDS(Pump, pump, PUMP_FIELDS, .on = true);
DEFINE_FIELDS(Drain, drain, DRAIN_FIELDS, .rate = 0);
DEFINE_FIELDS(Puddle, puddle, PUDDLE_FIELDS, .deepest = 1);
DEFINE_FIELDS(Gauge, gauge, GAUGE_FIELDS, .sprite = 0);
static void later(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)sim, (void)entity, (void)actor;
}
const Family fluids_family = {
    .components = (const FieldTable *const[]){&fluid_holder_fields, &pump_fields, &drain_fields,
                                              &puddle_fields, &gauge_fields, NULL},
    .actions = (const ActionType[]){{"flush", later}, {0}}};
