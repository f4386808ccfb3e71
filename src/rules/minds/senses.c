#include "rules/minds/senses.h"

#include "base/random.h"
#include "rules/cinematics/spellbound.h"
#include "rules/health/health.h"
#include "rules/minds/spots.h"
#include "sim/aim.h"
#include "sim/machine.h"

// A target is lost this many times further away than it could be noticed, and no nearer than this.
#define LOST_BEYOND 1.5
#define LEAST_MEMORY 16.0
// What does not fly notices nothing further above or below it than this.
enum { LEVEL_REACH = 6 };
// Below this it is dark.
enum { DIM_LIGHT = 8 };

static const Senses *senses_or_none(const Sim *sim, EntityRef creature) {
    const Senses *senses = senses_of(sim->entities, creature);
    return senses ? senses : senses_fields.defaults;
}

static Vec3 position_of(const Sim *sim, EntityRef entity) {
    return place_of(sim->entities, entity)->position;
}

static bool is_at_large(const Sim *sim, EntityRef entity) {
    return entity.slot && entity.slot->space_handle && !health_dead(sim, entity) &&
           !carried_of(sim->entities, entity);
}

static bool is_ignored(const Sim *sim, EntityRef creature, EntityRef other) {
    NameId tag = senses_or_none(sim, creature)->ignores;
    return spellbound_of(sim->entities, other) || (tag && machine_has_tag(sim, other, tag));
}

static Neighbours neighbours_of(const Sim *sim, EntityRef creature, const NameList *tags,
                                Vec3 point, double range) {
    const Walker *walker = walker_of(sim->entities, creature);
    Cells cells = box_cells(box_grow((Box){point, point}, range));
    if (!sim->kind->submerged && (!walker || !walker->flies)) {
        cells.min.y = MAX(cells.min.y, floor_to_int(point.y) - LEVEL_REACH);
        cells.max.y = MIN(cells.max.y, floor_to_int(point.y) + LEVEL_REACH);
    }
    return (Neighbours){sim,   creature.id,
                        *tags, point,
                        range, space_within(&sim->space, tags->count ? cells : cells_none())};
}

EntityRef neighbours_next(Neighbours *neighbours) {
    const Sim *sim = neighbours->sim;
    for (const Occupant *other; (other = space_next(&neighbours->space));) {
        Vec3 foot = box_middle(other->box);
        foot.y = other->box.min.y;
        if (other->id == neighbours->self ||
            vec3_distance(foot, neighbours->point) > neighbours->range)
            continue;
        EntityRef entity = sim_find(sim, other->id);
        for (uint32_t i = 0; i < neighbours->tags.count; i++)
            if (machine_has_tag(sim, entity, neighbours->tags.items[i]) && is_at_large(sim, entity))
                return entity;
    }
    return (EntityRef){0};
}

Neighbours senses_kin(const Sim *sim, EntityRef creature) {
    const Senses *senses = senses_or_none(sim, creature);
    return neighbours_of(sim, creature, &(NameList){senses->kin != 0, {senses->kin}},
                         position_of(sim, creature), senses->earshot);
}

// Where its eyes would be, if it stood at that point.
static Vec3 eye_at(const Sim *sim, EntityRef creature, Vec3 point) {
    const Body *body = body_of(sim->entities, creature);
    return vec3_add(point, vec3(0, body ? 0.75 * body->size.y : 0.1, 0));
}

static bool has_line(const Sim *sim, EntityRef creature, Vec3 point, EntityRef other,
                     bool looking) {
    return spots_are_joined(sim, eye_at(sim, creature, point), box_middle(aim_box(sim, other)),
                            other.id, looking);
}

static bool is_in_view(const Sim *sim, EntityRef creature, Vec3 point, EntityRef other) {
    double cone = senses_or_none(sim, creature)->cone;
    if (cone < 180) {
        const Place *place = place_of(sim->entities, creature);
        Vec3 way = vec3_sub(sim_middle(sim, other), eye_at(sim, creature, point));
        if (vec3_dot(way, look_direction(place->yaw, place->pitch)) <
            -yaw_direction(cone).z * vec3_length(way))
            return false;
    }
    return has_line(sim, creature, point, other, true);
}

static EntityId nearest(const Sim *sim, EntityRef creature, const NameList *tags, Vec3 point,
                        double range) {
    Neighbours neighbours = neighbours_of(sim, creature, tags, point, range);
    double smell = senses_or_none(sim, creature)->smell, least = INFINITY;
    EntityId best = 0;
    for (EntityRef other; (other = neighbours_next(&neighbours)).slot;) {
        double distance = vec3_distance(position_of(sim, other), point);
        if ((distance < least || (distance == least && other.id < best)) &&
            !is_ignored(sim, creature, other) &&
            (distance <= smell || is_in_view(sim, creature, point, other))) {
            least = distance;
            best = other.id;
        }
    }
    return best;
}

EntityId senses_prey(const Sim *sim, EntityRef creature) {
    const Senses *senses = senses_or_none(sim, creature);
    return nearest(sim, creature, &senses->prey, position_of(sim, creature), senses->sight);
}

EntityId senses_threat(const Sim *sim, EntityRef creature, Vec3 point) {
    const Senses *senses = senses_or_none(sim, creature);
    EntityId threat = nearest(sim, creature, &senses->threats, point, senses->wary);
    return threat || !senses->glare
               ? threat
               : spot_glow(sim, eye_at(sim, creature, point), senses->glare).lamp;
}

EntityRef senses_target(const Sim *sim, EntityRef creature) {
    const Mind *mind = mind_of(sim->entities, creature);
    EntityRef target = sim_find(sim, mind ? mind->target : 0);
    if (!is_at_large(sim, target) || target.id == creature.id || is_ignored(sim, creature, target))
        return (EntityRef){0};
    const Senses *senses = senses_or_none(sim, creature);
    double kept = MAX(LOST_BEYOND * MAX(senses->sight, senses->wary), LEAST_MEMORY);
    return vec3_distance(position_of(sim, target), position_of(sim, creature)) <= kept
               ? target
               : (EntityRef){0};
}

bool senses_at_target(const Sim *sim, EntityRef creature) {
    EntityRef target = senses_target(sim, creature);
    return target.slot &&
           box_meets(box_grow(sim_body_box(sim, creature), senses_or_none(sim, creature)->reach),
                     sim_body_box(sim, target)) &&
           has_line(sim, creature, position_of(sim, creature), target, false);
}

bool senses_in_water(const Sim *sim, EntityRef creature) {
    return sim->kind->submerged || grid_liquid(sim->grid, vec3_cell(sim_middle(sim, creature)));
}

bool senses_on_ground(const Sim *sim, EntityRef creature) {
    const Walker *walker = walker_of(sim->entities, creature);
    const Motion *motion = motion_of(sim->entities, creature);
    return !(walker && walker->flies) && !(motion && motion->velocity.y != 0) &&
           !carried_of(sim->entities, creature) && !senses_in_water(sim, creature);
}

static bool is_threatened(const Sim *sim, EntityRef creature) {
    return senses_threat(sim, creature, position_of(sim, creature));
}

static bool is_target_guarded(const Sim *sim, EntityRef creature) {
    EntityRef target = senses_target(sim, creature);
    return target.slot && senses_threat(sim, creature, position_of(sim, target));
}

static bool is_hungry(const Sim *sim, EntityRef creature) {
    const Mind *mind = mind_of(sim->entities, creature);
    return mind && mind->hunger == 1;
}

static bool sees_target(const Sim *sim, EntityRef creature) {
    EntityRef target = senses_target(sim, creature);
    return target.slot && has_line(sim, creature, position_of(sim, creature), target, true);
}

static bool is_wounded(const Sim *sim, EntityRef creature) {
    const Mind *mind = mind_of(sim->entities, creature);
    const Health *health = health_of(sim->entities, creature);
    return mind && health && health->limit - health->damage <= mind->endures * health->limit;
}

static bool has_strayed(const Sim *sim, EntityRef creature) {
    const Steer *steer = steer_of(sim->entities, creature);
    return steer &&
           vec3_distance(position_of(sim, creature), steer->spot) > steer->leash + steer->slack;
}

static bool is_carrying(const Sim *sim, EntityRef creature) {
    const Grip *grip = grip_of(sim->entities, creature);
    return grip && grip->load;
}

static bool is_dark(const Sim *sim, EntityRef creature) {
    return spot_light(sim, eye_at(sim, creature, position_of(sim, creature)), true) < DIM_LIGHT;
}

// A condition may not draw on the world's stream. These dice are thrown once for each thought.
static bool one_in(uint64_t sides, const Sim *sim, EntityRef creature) {
    uint64_t thought = (sim->state.tick + creature.id) / TICKS_PER_THOUGHT;
    return random_mix(random_mix(sim->state.seed + thought * 256 + sides) + creature.id) % sides ==
           0;
}

#define SENSES(X)                                       \
    X(sees_prey, senses_prey(sim, creature))            \
    X(threatened, is_threatened(sim, creature))         \
    X(has_target, senses_target(sim, creature).slot)    \
    X(sees_target, sees_target(sim, creature))          \
    X(wounded, is_wounded(sim, creature))               \
    X(strayed, has_strayed(sim, creature))              \
    X(at_target, senses_at_target(sim, creature))       \
    X(target_guarded, is_target_guarded(sim, creature)) \
    X(hungry, is_hungry(sim, creature))                 \
    X(carrying, is_carrying(sim, creature))             \
    X(carried, carried_of(sim->entities, creature))     \
    X(in_water, senses_in_water(sim, creature))         \
    X(on_ground, senses_on_ground(sim, creature))       \
    X(night, spots_at_night(sim))                       \
    X(dark, is_dark(sim, creature))                     \
    X(maybe, one_in(2, sim, creature))                  \
    X(sometimes, one_in(15, sim, creature))             \
    X(seldom, one_in(100, sim, creature))

#define DEFINE_SENSE(name, test)                                                    \
    static bool holds_##name(const Sim *sim, EntityRef creature, EntityRef actor) { \
        (void)creature;                                                             \
        (void)actor;                                                                \
        return (test);                                                              \
    }
SENSES(DEFINE_SENSE)

#define LIST_SENSE(name, test) {#name, holds_##name, true},
const ConditionType sense_conditions[] = {SENSES(LIST_SENSE){0}};

static bool is_near(const Sim *sim, EntityRef creature, EntityRef actor, Operand operand) {
    (void)actor;
    return nearest(sim, creature, &(NameList){1, {operand.name}}, position_of(sim, creature),
                   CLAMP(operand.number, 0, SENSE_LIMIT));
}

const QueryType sense_queries[] = {{"notices", KIND_TAG, is_near}, {0}};
