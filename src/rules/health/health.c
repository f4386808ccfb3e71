#include "rules/health/lungs.h"

#include "rules/health/appetite.h"
#include "rules/health/blows.h"
#include "rules/health/dragging.h"
#include "rules/health/plight.h"
#include "rules/health/stains.h"
#include "rules/health/wounds.h"
#include "sim/machine.h"
#include "sim/walking.h"

// The tick of each second on which stains age. No other system is busy then.
enum { STAINS_TICK = 9 };
// Blocks a second.
#define STILL_SPEED 0.3

const char *const harm_names[] = {"brute", "burn", "toxin", "suffocation", NULL};

DEFINE_FIELDS(Health, health, HEALTH_FIELDS, .limit = 100, .safe_fall = 14);
DEFINE_FIELDS(Protection, protection, PROTECTION_FIELDS, .mask = false);
DEFINE_MARKER(prone);
DEFINE_MARKER(cuffed);

void health_set_damage(Sim *sim, EntityRef entity, double damage) {
    Health *health = health_edit(sim->entities, entity);
    health->damage = CLAMP(damage, 0, health->limit);
    if (health->dead || health->damage < health->limit)
        return;
    health->dead = true;
    if (!machine_tell(sim, entity, "die"))
        sim_remove(sim, entity.id);
}

static void land(Sim *sim, EntityRef entity) {
    const Health *health = health_of(sim->entities, entity);
    double damage =
        health ? (impact_of(sim->entities, entity)->speed - health->safe_fall) * health->fall_damage
               : 0;
    impact_drop(sim->entities, entity);
    if (damage <= 0)
        return;
    sim_sound_named(sim, "kick", place_of(sim->entities, entity)->position);
    wounds_from_fall(sim, entity, damage);
}

// They take turns, so that a crowd's changes are not all to be sent at one tick.
static void each_second(Sim *sim, const FieldTable *component, void (*live)(Sim *, EntityRef)) {
    for (Cursor each = entities_with(sim->entities, component); cursor_next(&each);)
        if ((sim->state.tick + each.entity.id) % TICKS_PER_SECOND == 0)
            live(sim, each.entity);
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &impact_fields); cursor_next(&each);)
        land(sim, each.entity);
    stuns_step(sim);
    dragging_step(sim);
    each_second(sim, &anatomy_fields, wounds_progress);
    each_second(sim, &lungs_fields, lungs_breathe);
    each_second(sim, &appetite_fields, appetite_grow);
    if (sim->state.tick % TICKS_PER_SECOND == STAINS_TICK)
        stains_age(sim);
}

static bool is_oneself(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)sim;
    return entity.id == actor.id;
}

static bool is_still(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const Motion *motion = motion_of(sim->entities, entity);
    return !motion || vec3_dot(motion->velocity, motion->velocity) < STILL_SPEED * STILL_SPEED;
}

static bool drags_it(const Sim *sim, EntityRef entity, EntityRef actor) {
    return dragging_load(sim, actor).id == entity.id;
}

static bool drags_someone(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity;
    return dragging_load(sim, actor).slot != NULL;
}

static void let_go(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    dragging_end(sim, entity);
}

static void review(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    plight_review(sim, entity);
}

const Family health_family = {
    .components =
        (const FieldTable *const[]){
            &health_fields,     &lungs_fields,    &protection_fields, &weapon_fields,
            &vulnerable_fields, &appetite_fields, &edible_fields,     &fountain_fields,
            &prone_fields,      &cuffed_fields,   &anatomy_fields,    &injuries_fields,
            &plight_fields,     &stun_fields,     &armour_fields,     &stain_fields,
            &spilt_fields,      &dragging_fields, &dragged_fields,    NULL},
    .commands = (const CommandType *const[]){&inflict_command, NULL},
    .conditions = (const ConditionType[]){{"oneself", is_oneself, false},
                                          {"keeps_still", is_still, true},
                                          {"drags_it", drags_it, false},
                                          {"drags_someone", drags_someone, false},
                                          {"parched", appetite_is_parched, false},
                                          {"dry", fountain_is_dry, false},
                                          {0}},
    .actions = (const ActionType[]){{"drag", dragging_begin},
                                    {"let_go", let_go},
                                    {"review", review},
                                    {"quench", fountain_quench},
                                    {0}},
    .step = step,
};
