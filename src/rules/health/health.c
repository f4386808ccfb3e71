#include "rules/health/lungs.h"

#include "rules/health/appetite.h"
#include "rules/health/blows.h"
#include "sim/machine.h"
#include "sim/walking.h"

// The tick of each second on which everyone breathes. No other system is busy then.
enum { BREATHING_TICK = 9 };

DEFINE_FIELDS(Health, health, HEALTH_FIELDS, .limit = 100, .safe_fall = 14);
DEFINE_FIELDS(Protection, protection, PROTECTION_FIELDS, .mask = false);

void health_hurt(Sim *sim, EntityRef entity, double damage) {
    const Health *was = health_of(sim->entities, entity);
    if (!was || was->dead || (damage <= 0 && was->damage == 0))
        return;
    Health *health = health_edit(sim->entities, entity);
    health->damage = CLAMP(health->damage + damage, 0, health->limit);
    health->dead = health->damage >= health->limit;
    if (health->dead && !machine_tell(sim, entity, "die"))
        sim_remove(sim, entity.id);
}

DEFINE_MARKER(prone);
DEFINE_MARKER(cuffed);

double health_wound(Sim *sim, EntityRef entity, Wound wound) {
    if (wound.by)
        sim_offend(sim, (Offence){OFFENCE_ASSAULT, wound.by, entity.id,
                                  place_of(sim->entities, entity)->position});
    health_hurt(sim, entity, wound.damage);
    return 0;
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
    health_hurt(sim, entity, damage);
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &impact_fields); cursor_next(&each);)
        land(sim, each.entity);
    if (sim->state.tick % TICKS_PER_SECOND != BREATHING_TICK)
        return;
    for (Cursor each = entities_with(sim->entities, &lungs_fields); cursor_next(&each);)
        lungs_breathe(sim, each.entity);
    for (Cursor each = entities_with(sim->entities, &appetite_fields); cursor_next(&each);)
        appetite_grow(sim, each.entity);
}

const Family health_family = {
    .components = (const FieldTable *const[]){&health_fields, &lungs_fields, &protection_fields,
                                              &weapon_fields, &vulnerable_fields, &appetite_fields,
                                              &edible_fields, &prone_fields, &cuffed_fields, NULL},
    .step = step,
};
