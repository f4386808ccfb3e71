#include "rules/air/ducts.h"

static const char *const end_names[] = {"room", "self", "pipe", "outlet", "side", NULL};
DEFINE_FIELDS(GasHolder, gas_holder, GAS_HOLDER_FIELDS, .litres = CELL_LITRES);
DEFINE_FIELDS(PipeAir, pipe_air, PIPE_AIR_FIELDS, .lane = 0);
DEFINE_FIELDS(Blower, blower, BLOWER_FIELDS, .on = true, .up_to_kpa = 1e6);
DEFINE_FIELDS(AirSensor, air_sensor, AIR_SENSOR_FIELDS, .high_kpa = 1e6, .apart_kpa = 1e6,
              .hot_kelvin = 20000);
DEFINE_FIELDS(Thermostat, thermostat, THERMOSTAT_FIELDS, .watts = 0);
DEFINE_FIELDS(Igniter, igniter, IGNITER_FIELDS, .kelvin = 0);

const Family ducts_family = {
    .components =
        (const FieldTable *const[]){&gas_holder_fields, &pipe_air_fields, &blower_fields,
                                    &air_sensor_fields, &thermostat_fields, &igniter_fields, NULL},
};
