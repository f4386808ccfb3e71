#include "rules/minds/minds.h"

#include "base/random.h"
#include "rules/health/health.h"
#include "rules/minds/deeds.h"
#include "rules/minds/senses.h"
#include "rules/minds/steer.h"
#include "sim/machine.h"

// No search for a way begins once those of this tick have looked beyond so many places.
enum { PATH_BUDGET = 300 };

static const char *const mode_names[] = {"stand", "watch", "wander", "herd", "go",
                                         "seek",  "flee",  "circle", "dive", "water",
                                         "shore", "perch", "roam",   "keep", NULL};
static const char *const keeps_names[] = {"land", "water", "either", "bed", NULL};

DEFINE_FIELDS(Mind, mind, MIND_FIELDS, .target = 0);
DEFINE_FIELDS(Senses, senses, SENSES_FIELDS, .sight = 16, .cone = 180, .wary = 4, .earshot = 12,
              .reach = 0.5);
DEFINE_FIELDS(Steer, steer, STEER_FIELDS, .speed = 2, .turn = 360, .range = 6, .height = 8,
              .leash = 32, .lean = 50);
DEFINE_FIELDS(Course, course, COURSE_FIELDS, .review = 0);
DEFINE_FIELDS(Attack, attack, ATTACK_FIELDS, .damage = 5);
DEFINE_FIELDS(Grip, grip, GRIP_FIELDS, .load = 0);
DEFINE_FIELDS(Carried, carried, CARRIED_FIELDS, .by = 0);
DEFINE_FIELDS(Loot, loot, LOOT_FIELDS, .items = {0});

// Those that are made together do not all grow hungry together.
static void spawned(Sim *sim, EntityRef entity) {
    Mind *mind = mind_edit(sim->entities, entity);
    if (mind && mind->hungers > 0 && mind->hunger == 0)
        mind->hunger = 0.8 * random_real(&sim->state.random);
    Steer *steer = steer_edit(sim->entities, entity);
    if (steer && vec3_dot(steer->spot, steer->spot) == 0)
        steer->spot = place_of(sim->entities, entity)->position;
}

static void think(Sim *sim, EntityRef creature, NameId event) {
    const Mind *mind = mind_of(sim->entities, creature);
    if (mind->hungers > 0 && mind->hunger < 1)
        mind_edit(sim->entities, creature)->hunger =
            MIN(mind->hunger + TICKS_PER_THOUGHT * TICK_SECONDS / mind->hungers, 1);
    if (mind->target && !senses_target(sim, creature).slot)
        mind_edit(sim->entities, creature)->target = 0;
    const Grip *grip = grip_of(sim->entities, creature);
    if (grip && grip->load && !carried_of(sim->entities, sim_find(sim, grip->load)))
        grip_edit(sim->entities, creature)->load = 0;
    if (event)
        machine_send(sim, creature, event, 0);
}

// What has a mind to think with, and is about.
static bool is_awake(const Sim *sim, EntityRef creature) {
    const Mind *mind = mind_of(sim->entities, creature);
    return mind && !mind->dozing && creature.slot->space_handle;
}

static void step(Sim *sim) {
    Entities *entities = sim->entities;
    NameId event = content_find(sim->content, KIND_EVENT, "think");
    int32_t budget = PATH_BUDGET;
    for (Cursor each = entities_with(entities, &mind_fields); cursor_next(&each);) {
        EntityRef creature = each.entity;
        if (!is_awake(sim, creature))
            continue;
        if (!health_dead(sim, creature) && !health_is_able(sim, creature))
            continue;
        // Steering comes first, so that a thought is never about the course of an earlier state.
        if (!carried_of(entities, creature))
            steer_step(sim, creature, &budget);
        deeds_touch(sim, creature);
        if ((sim->state.tick + creature.id) % TICKS_PER_THOUGHT == 0 && !health_dead(sim, creature))
            think(sim, creature, event);
    }
    for (Cursor each = entities_with(entities, &attack_fields); cursor_next(&each);)
        if (attack_of(entities, each.entity)->victim)
            deeds_strike(sim, each.entity);
    for (Cursor each = entities_with(entities, &carried_fields); cursor_next(&each);)
        deeds_carry(sim, each.entity);
}

const Family minds_family = {
    .components = (const FieldTable *const[]){&mind_fields, &senses_fields, &steer_fields,
                                              &course_fields, &attack_fields, &grip_fields,
                                              &carried_fields, &loot_fields, NULL},
    .conditions = sense_conditions,
    .queries = sense_queries,
    .actions = deed_actions,
    .spawned = spawned,
    .step = step,
};
