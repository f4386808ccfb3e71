// Gas holders, and how the machines that work with gas join the simulation.
#include "rules/air/devices.h"

#include "rules/items/items.h"

static const char *const end_names[] = {"room", "self", "pipe", "outlet", "side", NULL};

DEFINE_FIELDS(GasHolder, gas_holder, GAS_HOLDER_FIELDS, .litres = CELL_LITRES);
DEFINE_FIELDS(PipeAir, pipe_air, PIPE_AIR_FIELDS, .lane = 0);
DEFINE_FIELDS(Blower, blower, BLOWER_FIELDS, .on = true, .up_to_kpa = 1e6);
DEFINE_FIELDS(AirSensor, air_sensor, AIR_SENSOR_FIELDS, .high_kpa = 1e6, .apart_kpa = 1e6,
              .hot_kelvin = 20000);
DEFINE_FIELDS(Thermostat, thermostat, THERMOSTAT_FIELDS, .watts = 0);
DEFINE_FIELDS(Igniter, igniter, IGNITER_FIELDS, .kelvin = 0);

Mixture ducts_held(const Sim *sim, EntityRef holder) {
    const GasHolder *own = gas_holder_of(sim->entities, holder);
    Mixture held = own ? own->gases : (Mixture){0};
    held.of[HEAT] = own ? (int64_t)own->heat : 0;
    return held;
}

void ducts_add(Sim *sim, EntityRef holder, const Mixture *mixture, int64_t times) {
    Mixture held = ducts_held(sim, holder), excess = {0};
    amounts_add(&held, mixture, times);
    GasHolder *own = gas_holder_edit(sim->entities, holder);
    for (int i = 0; i < AMOUNT_LIMIT; i++) {
        int64_t limit = !own ? 0 : (int64_t)(i == HEAT ? HELD_JOULES_LIMIT : HELD_GAS_LIMIT);
        excess.of[i] = MAX(held.of[i] - limit, 0);
    }
    amounts_add(&held, &excess, -1);
    if (own) {
        own->kpa = (int32_t)MIN(mixture_kpa(sim->content, &held, own->litres) + 0.5, 1e9);
        own->heat = (uint64_t)held.of[HEAT];
        own->gases = held;
        own->gases.of[HEAT] = 0;
    }
    air_vent(sim, &excess, 1);
}

Mixture ducts_total(Sim *sim) {
    Mixture total = {0};
    for (Cursor each = entities_with(sim->entities, &gas_holder_fields); cursor_next(&each);) {
        Mixture held = ducts_held(sim, each.entity);
        total.of[HEAT] = MIN(total.of[HEAT], INT64_MAX / 2);
        amounts_add(&total, &held, 1);
    }
    return total;
}

static void warm_new_holder(Sim *sim, EntityRef entity) {
    const GasHolder *holder = gas_holder_of(sim->entities, entity);
    if (!holder)
        return;
    Mixture warm = mixture_at(sim->content, holder->gases, sim->kind->air_kelvin);
    ducts_add(sim, entity, &(Mixture){{holder->heat ? 0 : warm.of[HEAT]}}, 1);
}

static void let_out(Sim *sim, EntityRef entity) {
    if (!gas_holder_of(sim->entities, entity))
        return;
    Mixture held = ducts_held(sim, entity);
    air_put(sim, sim_cell(sim, items_root(sim, entity)), &held);
}

// Each has a tick of its own, between the steps of the air.
static void step(Sim *sim) {
    if (sim->state.tick % TICKS_PER_STROKE == 1)
        blowers_step(sim);
    if (sim->state.tick % TICKS_PER_STROKE == 3)
        sensors_step(sim);
}

const Family ducts_family = {
    .components =
        (const FieldTable *const[]){&gas_holder_fields, &pipe_air_fields, &blower_fields,
                                    &air_sensor_fields, &thermostat_fields, &igniter_fields, NULL},
    .spawned = warm_new_holder,
    .changed = pipe_air_note,
    .removing = let_out,
    .begin = pipe_air_begin,
    .step = step,
    .settle = pipe_air_settle,
};
