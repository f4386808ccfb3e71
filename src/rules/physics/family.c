// What sets rigid bodies going.
#include "rules/physics/bodies.h"

#include "base/random.h"
#include "sim/players.h"

// A kick or a shove gives a body of up to this many kilograms these blocks a second, and a heavier
// one less.
#define EASY_MASS 40.0
#define KICK_SPEED 5.0
#define SHOVE_SPEED 2.0
// Radians a second.
#define TOPPLING_SPIN 0.5
// A body that is faster than this wakes those that it is about to meet.
#define WAKING_SPEED 0.4

DEFINE_FIELDS(Rigid, rigid, RIGID_FIELDS, .mass = 30, .density = 0.5);
DEFINE_FIELDS(Tumble, tumble, TUMBLE_FIELDS, .still = 0);

static Tumble *wake(Sim *sim, EntityRef entity) {
    if (!rigid_of(sim->entities, entity))
        return NULL;
    Tumble *tumble = tumble_add(sim->entities, entity);
    tumble->still = 0;
    return tumble;
}

static void spawned(Sim *sim, EntityRef entity) {
    wake(sim, entity);
}

static void disturbed(Sim *sim, Box box) {
    box = box_grow(box, 0.05);
    // A large box has more bins than the world has bodies.
    if (cells_volume(box_cells(box)) > 64.0 * (double)sim->solids.by_entity.count) {
        for (Cursor each = entities_with(sim->entities, &rigid_fields); cursor_next(&each);) {
            const Solid *solid = solids_find(&sim->solids, each.entity.id);
            if (solid && box_meets(solid->bounds, box))
                wake(sim, each.entity);
        }
        return;
    }
    SolidSearch search = solids_near(&sim->solids, box);
    for (const Solid *solid; (solid = solids_next(&search));)
        wake(sim, sim_find(sim, solid->id));
}

void physics_fling(Sim *sim, EntityRef entity, Vec3 velocity) {
    Tumble *tumble = wake(sim, entity);
    if (!tumble)
        return;
    velocity = vec3_add(tumble->velocity, velocity);
    tumble->velocity =
        vec3_scale(velocity, MIN(1, 0.9 * FASTEST_TUMBLE / MAX(vec3_length(velocity), 1)));
}

static double ease_of(const Sim *sim, EntityRef entity) {
    const Rigid *rigid = rigid_of(sim->entities, entity);
    return rigid ? MIN(EASY_MASS / rigid->mass, 1) : 0;
}

// The way that they face; with nobody, any way.
static Vec3 push_of(Sim *sim, EntityRef actor) {
    const Place *place = place_of(sim->entities, actor);
    return yaw_direction(place ? place->yaw : random_between(&sim->state.random, 0, 359));
}

static void knock(Sim *sim, EntityRef entity, EntityRef actor) {
    Vec3 way = vec3_scale(push_of(sim, actor), KICK_SPEED * ease_of(sim, entity));
    physics_fling(sim, entity, vec3(way.x, 0.7 * vec3_length(way), way.z));
    Tumble *tumble = wake(sim, entity);
    if (tumble)
        tumble->spin = vec3_cross(vec3(0, 1, 0), way);
}

static EntityRef nearest_person(Sim *sim, Vec3 position) {
    EntityRef nearest = {0};
    double least = 2 * sim->kind->reach;
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);) {
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position, position);
        if (each.entity.slot->space_handle && distance < least) {
            nearest = each.entity;
            least = distance;
        }
    }
    return nearest;
}

// It turns about its foot. Whoever is nearest is taken to have felled it.
static void topple(Sim *sim, EntityRef entity, EntityRef actor) {
    const Solid *solid = solids_find(&sim->solids, entity.id);
    Tumble *tumble = solid ? wake(sim, entity) : NULL;
    if (!tumble)
        return;
    actor = actor.slot ? actor : nearest_person(sim, place_of(sim->entities, entity)->position);
    Vec3 way = vec3_scale(push_of(sim, actor), TOPPLING_SPIN);
    tumble->spin = vec3_cross(vec3(0, 1, 0), way);
    tumble->velocity = vec3_scale(way, (solid->bounds.max.y - solid->bounds.min.y) / 2);
}

static void shove(Sim *sim, EntityRef person) {
    Vec3 way = push_of(sim, person);
    Box body = box_grow(sim_body_box(sim, person), 0.05);
    SolidSearch search = solids_near(&sim->solids, body);
    for (const Solid *solid; (solid = solids_next(&search));) {
        EntityRef entity = sim_find(sim, solid->id);
        const Tumble *tumble = tumble_of(sim->entities, entity);
        double lack =
            SHOVE_SPEED * ease_of(sim, entity) - (tumble ? vec3_dot(tumble->velocity, way) : 0);
        Vec3 apart = vec3_sub(slab_centre(solid->slabs), box_middle(body));
        if (lack > 0 && vec3_dot(apart, way) > 0 && solid->bounds.max.y > body.min.y + 0.2)
            physics_fling(sim, entity, vec3_scale(way, lack));
    }
}

static void step(Sim *sim) {
    if (!sim->solids.by_entity.count && !sim->physics)
        return;
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);) {
        const Motion *motion = motion_of(sim->entities, each.entity);
        if (motion && motion->bumped && motion->steered > STEERED_TICKS - 3)
            shove(sim, each.entity);
    }
    for (Cursor each = entities_with(sim->entities, &tumble_fields); cursor_next(&each);) {
        const Tumble *tumble = tumble_of(sim->entities, each.entity);
        const Solid *solid = solids_find(&sim->solids, each.entity.id);
        double speed = vec3_length(tumble->velocity) + vec3_length(tumble->spin);
        if (solid && speed > WAKING_SPEED)
            disturbed(sim, box_grow(solid->bounds, speed * TICK_SECONDS));
    }
    physics_step(sim);
}

const Family physics_family = {
    .components = (const FieldTable *const[]){&rigid_fields, &tumble_fields, NULL},
    .actions = (const ActionType[]){{"knock", knock}, {"topple", topple}, {0}},
    .spawned = spawned,
    .disturbed = disturbed,
    .step = step,
    .destroy = physics_destroy,
};
