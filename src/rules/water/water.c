#include "rules/water/water.h"

DEFINE_FIELDS(Beam, beam, BEAM_FIELDS, .reach = 30, .degrees = 64);
DEFINE_FIELDS(Plume, plume, PLUME_FIELDS, .color = {{255, 255, 255}}, .rise = 8);

const Family water_family = {
    .components = (const FieldTable *const[]){&beam_fields, &plume_fields, NULL},
};
