#include "rules/blasts/blasts.h"

DEFINE_FIELDS(Explosive, explosive, EXPLOSIVE_FIELDS, .radius = 0);
DEFINE_FIELDS(Fuse, fuse, FUSE_FIELDS, .due = 0);
static void later(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)sim, (void)entity, (void)actor;
}
const Family blasts_family = {
    .components = (const FieldTable *const[]){&explosive_fields, &fuse_fields, NULL},
    .actions = (const ActionType[]){{"detonate", later}, {0}}};
