#include "rules/health/lungs.h"
#include "rules/cinematics/spellbound.h"

#include "rules/air/ducts.h"
#include "rules/health/wounds.h"
#include "rules/items/items.h"
#include "rules/vehicles/vehicles.h"
#include "rules/water/water.h"

static const char *const trouble_names[] = {
    "none", "oxygen", "low_pressure", "high_pressure", "poison", "heat", "cold", "water", NULL};

DEFINE_FIELDS(Lungs, lungs, LUNGS_FIELDS, .tank = -1);

enum { TROUBLE_COUNT = TROUBLE_WATER + 1, RECOVERY = 4, SECONDS_PER_GASP = 3 };

static const Harm harm_of[TROUBLE_COUNT] = {
    [TROUBLE_OXYGEN] = HARM_SUFFOCATION,  [TROUBLE_LOW_PRESSURE] = HARM_BRUTE,
    [TROUBLE_HIGH_PRESSURE] = HARM_BRUTE, [TROUBLE_POISON] = HARM_TOXIN,
    [TROUBLE_HEAT] = HARM_BURN,           [TROUBLE_COLD] = HARM_BURN,
    [TROUBLE_WATER] = HARM_SUFFOCATION};

static Protection worn_by(const Sim *sim, EntityRef person) {
    Protection all = {0};
    for (int32_t slot = POCKET_SLOTS; slot < PERSON_SLOTS; slot++) {
        const Protection *own = protection_of(sim->entities, items_in_slot(sim, person.id, slot));
        if (own)
            all = (Protection){all.pressure + own->pressure,
                               MIN(all.temperature + own->temperature, 1), all.mask || own->mask};
    }
    return all;
}

static EntityRef find_tank(const Sim *sim, EntityRef person, const Lungs *lungs) {
    for (int32_t slot = PERSON_SLOTS; slot--;) {
        EntityRef item = items_in_slot(sim, person.id, slot);
        const GasHolder *tank = gas_holder_of(sim->entities, item);
        if (tank && tank->gases.of[lungs->needs] >= MAX(lungs->millimoles, 1))
            return item;
    }
    return (EntityRef){0};
}

// A head may be in the cell of a shut door, or of flaps, and then breathes the best air beside it.
static Int3 breathing_cell(const Sim *sim, EntityRef root) {
    Vec3 position = place_of(sim->entities, root)->position;
    Int3 cell = vec3_cell(sim_eye_over(sim, position)), best = cell;
    if (air_is_open(sim, cell))
        return cell;
    int64_t most = 0;
    for (uint32_t ways = air_ways_out(sim, cell); ways; ways &= ways - 1) {
        Int3 beside = int3_step(cell, (Face)__builtin_ctz(ways));
        Mixture there = air_at(sim, beside);
        best = amounts_total(&there) > most ? beside : best;
        most = MAX(most, amounts_total(&there));
    }
    return best;
}

// What is needed out of that, with its heat.
static Mixture breath_of(const Sim *sim, const Lungs *lungs, const Mixture *from) {
    Amounts gases = {0};
    gases.of[lungs->needs] = MIN(lungs->millimoles, from->of[lungs->needs]);
    Mixture breath = mixture_at(sim->content, gases, mixture_kelvin(sim->content, from));
    breath.of[HEAT] = MIN(breath.of[HEAT], from->of[HEAT]);
    return breath;
}

static void exhale(Sim *sim, const Lungs *lungs, Int3 cell, const Mixture *breath) {
    Mixture stale = {{breath->of[HEAT]}};
    stale.of[lungs->exhales ? lungs->exhales : lungs->needs] = breath->of[lungs->needs];
    air_put(sim, cell, &stale);
}

static void draw_breath(Sim *sim, EntityRef entity, Int3 cell, bool masked, Lungs *lungs,
                        double *harms) {
    Mixture air = water_at(sim, cell) ? (Mixture){0} : air_at(sim, cell);
    double kpa = mixture_kpa(sim->content, &air, CELL_LITRES);
    double lack = lungs->needs ? lungs->needs_kpa - kpa * mixture_fraction(&air, lungs->needs) : 0;
    double poison = mixture_poison(sim->content, &air, kpa);
    EntityRef tank = masked && lungs->needs && (lack > 0 || poison > 0)
                         ? find_tank(sim, entity, lungs)
                         : (EntityRef){0};
    Mixture source = tank.slot ? ducts_held(sim, tank) : air;
    Mixture breath = lungs->needs ? breath_of(sim, lungs, &source) : (Mixture){0};
    lungs->tank = tank.slot
                      ? (int32_t)MIN(source.of[lungs->needs] / MAX(lungs->millimoles, 1), INT32_MAX)
                      : -1;
    bool holds = !tank.slot && lungs->needs && water_at(sim, cell);
    harms[TROUBLE_WATER] = holds && lungs->held >= lungs->breath ? lungs->drowning : 0;
    lungs->held = holds ? MIN(lungs->held + 1, lungs->breath) : MAX(lungs->held - RECOVERY, 0);
    if (holds)
        return;
    if (tank.slot) {
        ducts_add(sim, tank, &breath, -1);
    } else {
        air_take(sim, cell, &breath);
        harms[TROUBLE_OXYGEN] = lack > 0 ? lungs->choking * lack / lungs->needs_kpa : 0;
        harms[TROUBLE_POISON] = poison;
    }
    if (lungs->needs)
        exhale(sim, lungs, cell, &breath);
}

static void feel(const Sim *sim, Int3 cell, Protection worn, Lungs *lungs, double *harms) {
    Mixture air = air_at(sim, cell);
    double kpa = mixture_kpa(sim->content, &air, CELL_LITRES),
           kelvin = mixture_kelvin(sim->content, &air);
    Vec3 pressure = lungs->kpa_limits, warmth = lungs->kelvin_limits;
    lungs->kpa = (int32_t)MIN(kpa + 0.5, 1e9);
    lungs->kelvin = (int32_t)MIN(kelvin + 0.5, 1e9);
    lungs->suited = worn.pressure >= 1;
    if (!lungs->suited && kpa < pressure.x)
        harms[TROUBLE_LOW_PRESSURE] = pressure.z;
    if (!lungs->suited && kpa > pressure.y)
        harms[TROUBLE_HIGH_PRESSURE] = pressure.z * MIN((kpa - pressure.y) / MAX(pressure.y, 1), 1);
    double felt =
        kpa < pressure.x ? 0 : (1 - worn.temperature) * warmth.z / 100; // thin air does not touch
    harms[TROUBLE_HEAT] = MAX(kelvin - warmth.y, 0) * felt;
    harms[TROUBLE_COLD] = MAX(warmth.x - kelvin, 0) * felt;
}

void lungs_breathe(Sim *sim, EntityRef entity) {
    EntityRef root = items_root(sim, entity);
    if (!root.slot->space_handle || health_dead(sim, entity) ||
        spellbound_of(sim->entities, entity))
        return;
    Lungs lungs = *lungs_of(sim->entities, entity);
    Protection worn = worn_by(sim, entity);
    Int3 cell = breathing_cell(sim, root);
    double harms[TROUBLE_COUNT] = {0};
    if (vehicles_of(sim, entity).slot) { // which counts its own air
        lungs.held = 0;
    } else {
        feel(sim, cell, worn, &lungs, harms);
        draw_breath(sim, entity, cell, worn.mask, &lungs, harms);
    }
    lungs.trouble = TROUBLE_NONE;
    for (Trouble trouble = 0; trouble < (Trouble)TROUBLE_COUNT; trouble++)
        lungs.trouble = harms[trouble] > harms[lungs.trouble] ? trouble : lungs.trouble;
    if (fields_differing(&lungs_fields, &lungs, lungs_of(sim->entities, entity)))
        *lungs_edit(sim->entities, entity) = lungs;
    if (harms[TROUBLE_OXYGEN] + harms[TROUBLE_POISON] > 0 && lungs.kpa &&
        sim->state.tick / TICKS_PER_SECOND % SECONDS_PER_GASP == 0)
        sim_sound_named(sim, "air/gasp", cell_middle(cell));
    if (!lungs.trouble)
        wounds_mend(sim, entity, lungs.healing);
    for (int trouble = 0; lungs.trouble && trouble < TROUBLE_COUNT; trouble++)
        health_suffer(sim, sim_find(sim, entity.id), harm_of[trouble], harms[trouble]);
}
