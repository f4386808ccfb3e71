// How power joins the simulation, and what can be asked about it.
#include "rules/power/supply.h"

static const char *const circuit_names[] = {"equipment", "lighting", "life", NULL};
static const char *const told_names[] = {"nothing", "on", "off", NULL};

DEFINE_FIELDS(Power, power, POWER_FIELDS, .on = false);
DEFINE_FIELDS(Generator, generator, GENERATOR_FIELDS, .on = true);
DEFINE_FIELDS(Battery, battery, BATTERY_FIELDS, .capacity = 0);
DEFINE_FIELDS(Controller, controller, CONTROLLER_FIELDS, .equipment = true, .lighting = true,
              .life = true);
DEFINE_MARKER(gravity);

bool power_is_live(const Sim *sim, EntityRef entity) {
    const Power *power = power_of(sim->entities, entity);
    const Controller *controller = controller_of(sim->entities, entity);
    const Generator *generator = generator_of(sim->entities, entity);
    const Battery *battery = battery_of(sim->entities, entity);
    if (controller)
        return controller->equipment || controller->lighting || controller->life;
    return power ? power->on : generator ? generator->on : battery && battery->charge;
}

static void meter(const Sim *sim, EntityRef entity, const FieldTable *as, Metering *metering) {
    if (as == &generator_fields)
        metering->generated += generator_of(sim->entities, entity)->output;
    else if (as == &controller_fields)
        metering->drawn += controller_of(sim->entities, entity)->load;
    else
        metering->stored = MIN(
            metering->stored + (int64_t)battery_of(sim->entities, entity)->charge, INT64_MAX / 2);
}

Metering power_meter(Sim *sim, const Mesh *mesh, PieceNumbers *sources) {
    static const FieldTable *const kinds[] = {&generator_fields, &battery_fields,
                                              &controller_fields};
    Metering metering = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (Cursor each = entities_with(sim->entities, kinds[i]); cursor_next(&each);) {
            bool controls = controller_of(sim->entities, each.entity);
            Tie tie = conduits_under(sim, sim_cell(sim, each.entity), MEDIUM_POWER);
            if (tie.mesh != mesh || !each.entity.slot->space_handle ||
                controls != (kinds[i] == &controller_fields))
                continue;
            meter(sim, each.entity, kinds[i], &metering);
            if (!controls && power_is_live(sim, each.entity))
                VEC_PUSH(sources, tie.index);
        }
    }
    return metering;
}

static void refuel(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    Generator *generator = generator_edit(sim->entities, entity);
    if (generator)
        generator->fuel = MIN(generator->fuel + generator->refuel, (uint64_t)JOULES_LIMIT);
}

static void override_grid(Sim *sim, EntityRef entity, NameId event) {
    Slice name = slice_of(content_name(sim->content, KIND_EVENT, event));
    if (!power_of(sim->entities, entity) ||
        !(text_is(name, "power_on") || text_is(name, "power_off")))
        return;
    Power *power = power_edit(sim->entities, entity);
    power->forced = true;
    power->told = text_is(name, "power_on") ? TOLD_ON : TOLD_OFF;
}

static void lose_gravity(Sim *sim, EntityRef entity) {
    if (entity_has(sim->entities, entity, &gravity_fields))
        gravity_update(sim, entity.id);
}

static void step(Sim *sim) {
    if (sim->state.tick % TICKS_PER_ROUND != TICKS_PER_ROUND - 1)
        return;
    supply_round(sim);
    gravity_update(sim, 0);
}

const Family power_family = {
    .components = (const FieldTable *const[]){&power_fields, &generator_fields, &battery_fields,
                                              &controller_fields, &gravity_fields, NULL},
    .actions = (const ActionType[]){{"refuel", refuel}, {0}},
    .removing = lose_gravity,
    .sent = override_grid,
    .begin = supply_begin,
    .step = step,
    .destroy = supply_destroy,
};
