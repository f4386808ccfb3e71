// What watches the air, keeps it warm, or sets it alight.
#include "rules/air/devices.h"

#include "rules/hands/hands.h"
#include "rules/power/power.h"
#include "sim/machine.h"

// Thinner air has no temperature to speak of.
#define THIN_KPA 5.0

typedef struct {
    double lowest_kpa, highest_kpa, kelvin;
    bool poisons;
} Sample;

// The pressure is the whole room's, so that a puff from a vent raises no alarm.
static void sample_cell(const Sim *sim, Int3 cell, bool smells, Sample *sample) {
    RoomAir room = air_room(sim, cell);
    Mixture there = air_at(sim, cell);
    double kpa = room.litres > 0 ? mixture_kpa(sim->content, &room.mixture, room.litres)
                                 : mixture_kpa(sim->content, &there, CELL_LITRES);
    double kelvin = kpa < THIN_KPA ? 0 : mixture_kelvin(sim->content, &there);
    sample->lowest_kpa = MIN(sample->lowest_kpa, kpa);
    sample->highest_kpa = MAX(sample->highest_kpa, kpa);
    sample->kelvin = MAX(sample->kelvin, kelvin);
    sample->poisons |= smells && mixture_poison(sim->content, &there, kpa) > 0;
}

static void sense(Sim *sim, EntityRef entity) {
    AirSensor was = *air_sensor_of(sim->entities, entity), now = was;
    Sample sample = {.lowest_kpa = INFINITY};
    Int3 cell = sim_cell(sim, entity);
    if (!entity_has(sim->entities, entity, &seal_fields))
        sample_cell(sim, cell, now.smells, &sample);
    else
        for (uint32_t ways = air_ways_out(sim, cell); ways; ways &= ways - 1)
            sample_cell(sim, int3_step(cell, (Face)__builtin_ctz(ways)), now.smells, &sample);
    if (sample.lowest_kpa == INFINITY)
        return;
    now.kpa = (int32_t)MIN(sample.lowest_kpa + 0.5, 1e9);
    now.kelvin = (int32_t)MIN(sample.kelvin + 0.5, 1e9);
    now.low = sample.lowest_kpa < now.low_kpa;
    now.high = sample.highest_kpa > now.high_kpa;
    now.danger = now.low || now.high || sample.poisons || sample.kelvin > now.hot_kelvin ||
                 sample.highest_kpa - sample.lowest_kpa > now.apart_kpa;
    if (now.kpa == was.kpa && now.kelvin == was.kelvin && now.low == was.low &&
        now.high == was.high && now.danger == was.danger)
        return;
    *air_sensor_edit(sim->entities, entity) = now;
    if (now.danger != was.danger)
        machine_tell(sim, entity, now.danger ? "danger" : "safe");
}

static void keep_warm(Sim *sim, EntityRef entity) {
    const Thermostat *thermostat = thermostat_of(sim->entities, entity);
    RoomAir room = air_room(sim, sim_cell(sim, entity));
    double lack = thermostat->kelvin - mixture_kelvin(sim->content, &room.mixture);
    if (room.leaks || fabs(lack) <= thermostat->margin || !power_allows(sim, entity))
        return;
    double most = thermostat->watts * STROKE_SECONDS;
    double joules = lack * mixture_capacity(sim->content, &room.mixture);
    air_heat_room(sim, sim_cell(sim, entity), (int64_t)CLAMP(joules, -most, most));
}

static void ignite(Sim *sim, EntityRef entity) {
    EntityRef root = items_root(sim, entity);
    if (!root.slot->space_handle ||
        (item_of(sim->entities, entity) && hands_held(sim, root).id != entity.id))
        return;
    Mixture there = air_at(sim, sim_cell(sim, root));
    double kelvin = igniter_of(sim->entities, entity)->kelvin;
    if (mixture_fuel(sim->content, &there) && mixture_kelvin(sim->content, &there) < kelvin &&
        power_allows(sim, entity))
        air_heat_cell(sim, sim_cell(sim, root), kelvin);
}

void sensors_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &thermostat_fields); cursor_next(&each);)
        keep_warm(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &igniter_fields); cursor_next(&each);)
        ignite(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &air_sensor_fields); cursor_next(&each);)
        sense(sim, each.entity);
}
