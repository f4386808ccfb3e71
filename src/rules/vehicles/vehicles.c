#include "rules/vehicles/vehicles.h"

#include "rules/cinematics/spellbound.h"
#include "rules/hands/hands.h"
#include "rules/vehicles/boarding.h"
#include "rules/vehicles/dashboard.h"
#include "rules/vehicles/gear.h"
#include "rules/vehicles/upkeep.h"

// The tick of each second on which currents wake what lies in them.
enum { WAKING_TICK = 17 };

static const char *const operation_names[] = {"fire", "grab",  "shield", "drill", "launch",
                                              "dock", "leave", "yield",  NULL};

static bool may_operate(const Sim *sim, EntityRef person, Operation kind, Error *error) {
    EntityRef craft = vehicles_of(sim, person);
    if (!vehicle_of(sim->entities, craft) || !upkeep_of(sim->entities, craft))
        return error_set(error, "You are not aboard a craft");
    if (!hands_require_able(sim, person, error))
        return false;
    if (entity_has(sim->entities, person, &spellbound_fields))
        return error_set(error, "Wait for the scene to end");
    if (kind == OPERATE_LEAVE || kind == OPERATE_YIELD)
        return true;
    if (vehicles_wrecked(sim, craft))
        return error_set(error, "The %s is wrecked", sim_title(sim, craft));
    return kind == OPERATE_LAUNCH || vehicles_pilot(sim, craft).id == person.id ||
           vehicles_gunner(sim, craft).id == person.id ||
           error_set(error, "That is for the pilot and the gunner");
}

static bool apply_operate(Sim *sim, const Operate *operate, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, operate->entity, &person, error) ||
        !may_operate(sim, person, (Operation)operate->kind, error))
        return false;
    *result = operate->target;
    switch ((Operation)operate->kind) {
    case OPERATE_FIRE:
        return gear_fire(sim, person, operate, result, error);
    case OPERATE_GRAB:
        return gear_grab(sim, person, operate, result, error);
    case OPERATE_SHIELD:
        return gear_raise_shield(sim, vehicles_of(sim, person), error);
    case OPERATE_DRILL:
        return gear_switch_drill(sim, vehicles_of(sim, person), error);
    case OPERATE_LAUNCH:
        return boarding_launch(sim, person, sim_find(sim, operate->target), error);
    case OPERATE_DOCK:
        return boarding_dock(sim, person, error);
    case OPERATE_LEAVE:
        return boarding_step_out(sim, person, error);
    case OPERATE_YIELD:
        return boarding_yield(sim, person, error);
    }
    return true;
}
DEFINE_COMMAND(Operate, operate, OPERATE_FIELDS, .entity = 0);

static void step(Sim *sim) {
    if (sim->kind->submerged)
        boarding_rescue(sim);
    if (sim->state.tick % TICKS_PER_SECOND == WAKING_TICK)
        currents_wake(sim);
    for (Cursor each = entities_with(sim->entities, &crewed_fields); cursor_next(&each);) {
        if (!vehicle_of(sim->entities, each.entity))
            continue;
        piloting_bring_crew(sim, each.entity);
        gear_step(sim, each.entity);
        upkeep_step(sim, each.entity);
    }
}

// The craft that the actor is in, or else the machine's own entity.
static EntityRef craft_meant(const Sim *sim, EntityRef entity, EntityRef actor) {
    EntityRef craft = vehicles_of(sim, actor);
    return craft.slot ? craft : entity;
}

static void resupply(Sim *sim, EntityRef entity, EntityRef actor) {
    vehicles_resupply(sim, craft_meant(sim, entity, actor));
}

static void overhaul(Sim *sim, EntityRef entity, EntityRef actor) {
    vehicles_repair(sim, craft_meant(sim, entity, actor));
}

static bool is_aboard(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity;
    return vehicles_of(sim, actor).slot != NULL;
}

const Family vehicles_family = {
    .components = (const FieldTable *const[]){&vehicle_fields, &fitting_fields, &helm_fields,
                                              &upkeep_fields, &crewed_fields, &current_fields,
                                              &hot_fields, &slipway_fields, NULL},
    .requests = (const CommandType *const[]){&operate_command, NULL},
    .news = (const FieldTable *const[]){&dashboard_fields, &fitting_fields, &stowed_fields,
                                        &grabbed_fields, &drilled_fields, NULL},
    .conditions = (const ConditionType[]){{"aboard", is_aboard, true},
                                          {"laden", boarding_has_cargo, true},
                                          {0}},
    .actions = (const ActionType[]){{"board", boarding_board},
                                    {"unload", boarding_unload},
                                    {"resupply", resupply},
                                    {"overhaul", overhaul},
                                    {0}},
    .spawned = upkeep_review,
    .brief = dashboard_brief,
    .step = step,
};
