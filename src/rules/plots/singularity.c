#include "rules/plots/singularity.h"

#include "base/random.h"
#include "rules/blasts/blasts.h"
#include "rules/fluids/fluids.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/plots/wrecking.h"
#include "rules/power/power.h"
#include "rules/travel/travel.h"
#include "sim/aim.h"
#include "sim/machine.h"
#include "sim/walking.h"
#include "world/collide.h"

// Every block that goes has its room worked out again, so it eats in a few mouthfuls a second.
// These bound what one costs, however large it is and however much lies around it.
enum {
    TICKS_PER_MEAL = 15,
    TICKS_PER_PULL = 2,
    BLOCKS_PER_MEAL = 5,
    THINGS_PER_MEAL = 12,
    THINGS_PER_PULL = 32
};
#define MEAL_SECONDS (TICKS_PER_MEAL * TICK_SECONDS)
#define NARROWEST 1.0
#define THING_MASS 0.25
// In degrees a meal: how it strays, and how it turns when it finds nothing to eat.
#define STRAY 20.0
#define HUNGRY_TURN 25.0

DEFINE_FIELDS(Singularity, singularity, SINGULARITY_FIELDS, .mass = 20, .most_mass = 120,
              .widest = 3, .reach = 3.5, .pull = 3, .speed = 0.5, .bite = 20, .harm = 60,
              .decay = 3, .blast_cost = 20);
DEFINE_FIELDS(Damper, damper, DAMPER_FIELDS, .range = 6, .drain = 4);

double singularity_radius(const Singularity *singularity) {
    return NARROWEST + (singularity->widest - NARROWEST) *
                           sqrt(fmin(singularity->mass / singularity->most_mass, 1));
}

static Vec3 middle_of(const Sim *sim, EntityRef entity) {
    return vec3_add(place_of(sim->entities, entity)->position, vec3(0, SINGULARITY_HEIGHT, 0));
}

// Nothing is drawn or eaten through a wall, a window or a shut door.
static bool is_exposed(const Sim *sim, Vec3 middle, EntityRef thing, double reach) {
    return aim_reach(sim, middle, aim_box(sim, thing), thing.id, reach) == REACH_CLEAR;
}

static void pull(Sim *sim, EntityRef entity) {
    Singularity hole = *singularity_of(sim->entities, entity);
    Vec3 middle = middle_of(sim, entity);
    double radius = singularity_radius(&hole), reach = radius * hole.reach;
    items_find_loose(sim, cells_around(vec3_cell(middle), (int32_t)reach + 1), &sim->scratch);
    // In a heap, they take turns.
    size_t count = sim->scratch.count, first = sim->state.tick / TICKS_PER_PULL * THINGS_PER_PULL;
    for (size_t i = 0; i < MIN(count, (size_t)THINGS_PER_PULL); i++) {
        EntityRef thing = sim_find(sim, sim->scratch.items[(first + i) % count]);
        const Walker *walker = walker_of(sim->entities, thing);
        Vec3 way = vec3_sub(middle, place_of(sim->entities, thing)->position);
        way.y = 0;
        double distance = sqrt(vec3_dot(way, way));
        if ((walker && walker->flies && !health_of(sim->entities, thing)) || distance < 0.2 ||
            !is_exposed(sim, middle, thing, reach))
            continue;
        items_loosen(sim, thing);
        walking_carry(sim, thing,
                      vec3_scale(way, hole.pull * fmin(radius / distance, 1) / distance));
    }
}

// Finds the nearest cell with something in it, and of those as near, the first.
static bool find_morsel(const Sim *sim, Vec3 middle, double radius, Int3 *nearest) {
    Cells cells = cells_around(vec3_cell(middle), (int32_t)radius + 1);
    if (sim->state.height) {
        cells.min.y = MAX(cells.min.y, 0);
        cells.max.y = MIN(cells.max.y, sim->state.height - 1);
    }
    bool found = false;
    BOX_EACH (cell, cells) {
        double distance = vec3_distance(cell_middle(cell), middle);
        if (distance < radius && wreck_strength(sim, cell) > 0) {
            radius = distance;
            *nearest = cell;
            found = true;
        }
    }
    return found;
}

// Returns whether there was anything to bite.
static bool eat_blocks(Sim *sim, Vec3 middle, Singularity *hole) {
    double radius = singularity_radius(hole);
    int bites = 0;
    for (Int3 cell = {0}; bites < BLOCKS_PER_MEAL && find_morsel(sim, middle, radius, &cell);
         bites++) {
        if (random_real(&sim->state.random) * wreck_strength(sim, cell) > hole->bite)
            continue;
        wreck_all_in(sim, cell);
        hole->mass += 1;
    }
    return bites > 0;
}

// Markers have no look. The shuttle's parts are spared, so that there is still a way out; puddles,
// so that no fluid is lost; and a dead person's body, to be counted or revived.
static bool is_edible(const Sim *sim, EntityRef thing) {
    const Entities *entities = sim->entities;
    if (entity_has(entities, thing, &person_fields) || player_of(entities, thing))
        return health_of(entities, thing) && !health_dead(sim, thing);
    return (look_of(entities, thing) || model_of(entities, thing)) &&
           !singularity_of(entities, thing) && !puddle_of(entities, thing) &&
           !entity_has(entities, thing, &fixture_fields);
}

static void eat_thing(Sim *sim, EntityRef thing, Singularity *hole) {
    const Entities *entities = sim->entities;
    const Explosive *explosive = explosive_of(entities, thing);
    const Damper *damper = damper_of(entities, thing);
    if (item_of(entities, thing) || !health_of(entities, thing) || health_dead(sim, thing)) {
        hole->mass += THING_MASS - (explosive ? explosive->radius * hole->blast_cost : 0) -
                      (damper ? damper->swallowed : 0);
        sim_remove(sim, thing.id);
    } else {
        health_wound(sim, thing, (Wound){.damage = hole->harm * MEAL_SECONDS, .piercing = 1});
    }
}

static void eat_things(Sim *sim, Vec3 middle, Singularity *hole) {
    double radius = singularity_radius(hole);
    sim->scratch.count = 0;
    SpaceSearch search = space_near(&sim->space, box_grow((Box){middle, middle}, radius));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef thing = sim_find(sim, other->id);
        if (vec3_distance(place_of(sim->entities, thing)->position, middle) < radius &&
            is_edible(sim, thing))
            VEC_PUSH(&sim->scratch, other->id);
    }
    entity_ids_sort(&sim->scratch);
    // What happens to them may use the scratch list.
    EntityId meal[THINGS_PER_MEAL];
    size_t count = MIN(sim->scratch.count, COUNT_OF(meal));
    size_t first = sim->state.tick / TICKS_PER_MEAL * COUNT_OF(meal);
    for (size_t i = 0; i < count; i++)
        meal[i] = sim->scratch.items[(first + i) % sim->scratch.count];
    for (size_t i = 0; i < count; i++) {
        EntityRef thing = sim_find(sim, meal[i]);
        if (thing.slot && thing.slot->space_handle && is_exposed(sim, middle, thing, radius))
            eat_thing(sim, thing, hole);
    }
}

static double drain_at(const Sim *sim, Vec3 middle) {
    double drain = 0;
    for (Cursor each = entities_with(sim->entities, &damper_fields); cursor_next(&each);) {
        const Damper *damper = damper_of(sim->entities, each.entity);
        if (each.entity.slot->space_handle && power_allows(sim, each.entity) &&
            vec3_distance(place_of(sim->entities, each.entity)->position, middle) <= damper->range)
            drain += damper->drain;
    }
    return drain;
}

static void feed(Sim *sim, EntityRef entity) {
    Singularity hole = *singularity_of(sim->entities, entity);
    Vec3 middle = middle_of(sim, entity);
    double drain = drain_at(sim, middle);
    eat_things(sim, middle, &hole);
    hole.mass = fmax(hole.mass, 0);
    bool fed = hole.mass > 0 && eat_blocks(sim, middle, &hole);
    hole.damped = drain > 0;
    hole.age += MEAL_SECONDS;
    hole.mass -= (drain + hole.decay * hole.age / 60) * MEAL_SECONDS;
    hole.mass = CLAMP(hole.mass, 0, hole.most_mass);
    *singularity_edit(sim->entities, entity) = hole;
    double turn = fed ? STRAY * (2 * random_real(&sim->state.random) - 1) : HUNGRY_TURN;
    Place *place = place_edit(sim->entities, entity);
    place->yaw = yaw_normal(place->yaw + turn);
    if (hole.mass > 0)
        return;
    singularity_drop(sim->entities, entity);
    if (!machine_tell(sim, entity, "collapse"))
        sim_remove(sim, entity.id);
}

// It waits at a wall until it has eaten that.
static void drift(Sim *sim, EntityRef entity) {
    const Singularity *hole = singularity_of(sim->entities, entity);
    Place place = *place_of(sim->entities, entity);
    Vec3 way = yaw_direction(place.yaw);
    Vec3 next = vec3_add(place.position, vec3_scale(way, hole->speed * TICK_SECONDS));
    Error outside;
    if (hole->damped || collide_ray(sim->grid, middle_of(sim, entity), way, 0.4, &(RayHit){0}) ||
        !sim_check_cell(sim, vec3_cell(next), &outside))
        return;
    place_edit(sim->entities, entity)->position = next;
    sim_reindex(sim, entity);
}

void singularities_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &singularity_fields); cursor_next(&each);) {
        if (!each.entity.slot->space_handle)
            continue;
        drift(sim, each.entity);
        if (sim->state.tick % TICKS_PER_PULL == 0)
            pull(sim, each.entity);
        if ((sim->state.tick + each.entity.id) % TICKS_PER_MEAL == 0)
            feed(sim, each.entity);
    }
}
