#include "rules/disposal/disposal.h"

DEFINE_FIELDS(Outlet, outlet, OUTLET_FIELDS, .speed = 0);
DEFINE_FIELDS(Parcel, parcel, PARCEL_FIELDS, .speed = 1);
DEFINE_FIELDS(Conveyor, conveyor, CONVEYOR_FIELDS, .on = true);
static void later(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)sim, (void)entity, (void)actor;
}
const Family disposal_family = {
    .components =
        (const FieldTable *const[]){&outlet_fields, &parcel_fields, &conveyor_fields, NULL},
    .actions = (const ActionType[]){
        {"dispose", later}, {"swallow", later}, {"enter", later}, {"tip_out", later}, {0}}};
