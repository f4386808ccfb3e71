#include "rules/health/dragging.h"

#include "rules/health/plight.h"
#include "world/collide.h"

// In blocks: how far behind the load keeps, how far it can be pulled in a tick, and how far apart
// the two are when the grip is lost.
#define LEASH 0.8
#define LONGEST_PULL 0.5
#define GRIP_SLACK 1.5

DEFINE_FIELDS(Dragging, dragging, DRAGGING_FIELDS, .entity = 0);
DEFINE_FIELDS(Dragged, dragged, DRAGGED_FIELDS, .by = 0);

EntityRef dragging_load(const Sim *sim, EntityRef dragger) {
    const Dragging *dragging = dragging_of(sim->entities, dragger);
    EntityRef load = sim_find(sim, dragging ? dragging->entity : 0);
    const Dragged *dragged = dragged_of(sim->entities, load);
    return dragged && dragged->by == dragger.id ? load : (EntityRef){0};
}

static void empty_hands(Sim *sim, EntityRef dragger) {
    dragging_drop(sim->entities, dragger);
    plight_review(sim, dragger);
}

void dragging_end(Sim *sim, EntityRef load) {
    const Dragged *dragged = dragged_of(sim->entities, load);
    if (!dragged)
        return;
    EntityRef dragger = sim_find(sim, dragged->by);
    if (dragging_load(sim, dragger).id == load.id)
        empty_hands(sim, dragger);
    dragged_drop(sim->entities, load);
    plight_review(sim, load);
}

void dragging_begin(Sim *sim, EntityRef load, EntityRef dragger) {
    if (!dragger.slot || dragger.id == load.id)
        return;
    dragging_end(sim, dragging_load(sim, dragger));
    dragging_end(sim, dragging_load(sim, load));
    dragging_end(sim, load);
    dragging_add(sim->entities, dragger)->entity = load.id;
    *dragged_add(sim->entities, load) =
        (Dragged){dragger.id, place_of(sim->entities, dragger)->position};
    plight_review(sim, dragger);
    plight_review(sim, load);
}

// Walls and shut doors stop it. People and furniture do not, or it would snag in every crowd.
static void slide(const Sim *sim, Vec3 size, Axis axis, double distance, Vec3 *position) {
    Box box = box_standing(*position, size);
    distance = collide_sweep(sim->grid, &box, axis, distance);
    SpaceSearch search = space_near(&sim->space, box_grow(box, fabs(distance)));
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && leaves_of(sim->entities, sim_find(sim, other->id)))
            distance = collide_sweep_box(&other->box, &box, axis, distance);
    position->on[axis] += distance;
}

// What a corner keeps it from going one way, it goes along the wall.
static Vec3 pulled(const Sim *sim, Vec3 size, Vec3 from, Vec3 to, double length) {
    double distance = vec3_distance(from, to);
    Vec3 position = from;
    Vec3 straight = vec3_scale(vec3_sub(to, from), distance > length ? length / distance : 1);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        slide(sim, size, axis, straight.on[axis], &position);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double left = MAX(length - vec3_distance(from, position), 0);
        slide(sim, size, axis, CLAMP(to.on[axis] - position.on[axis], -left, left), &position);
    }
    return position;
}

static void follow(Sim *sim, EntityRef load, Place lead) {
    Box box = sim_body_box(sim, load);
    Vec3 start = place_of(sim->entities, load)->position, size = vec3_sub(box.max, box.min);
    Vec3 via = dragged_of(sim->entities, load)->via;
    // They have turned back, or both have been carried off.
    if (vec3_distance(start, lead.position) < LEASH / 2 ||
        vec3_distance(via, lead.position) > sim->kind->reach + GRIP_SLACK)
        via = lead.position;
    double pull = vec3_distance(start, via) + vec3_distance(via, lead.position) - LEASH;
    if (pull < COLLIDE_SKIN)
        return;
    pull = MIN(pull, LONGEST_PULL);
    Vec3 position = pulled(sim, size, start, via, pull);
    double left = pull - vec3_distance(start, position);
    if (left > COLLIDE_SKIN && vec3_distance(position, via) < LEASH / 8) {
        via = lead.position;
        position = pulled(sim, size, position, via, left);
    }
    dragged_edit(sim->entities, load)->via = via;
    *place_edit(sim->entities, load) = (Place){position, lead.yaw, 0};
    Motion *motion = motion_add(sim->entities, load);
    motion->velocity = vec3(0, 0, 0);
    motion->steered = 2; // it does not fall while it is pulled
    sim_reindex(sim, load);
}

static bool grip_holds(const Sim *sim, EntityRef load, EntityRef dragger) {
    return dragger.slot && dragging_load(sim, dragger).id == load.id && load.slot->space_handle &&
           dragger.slot->space_handle && health_is_able(sim, dragger) &&
           !health_is_able(sim, load) &&
           vec3_distance(place_of(sim->entities, load)->position,
                         place_of(sim->entities, dragger)->position) <=
               sim->kind->reach + GRIP_SLACK;
}

void dragging_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &dragged_fields); cursor_next(&each);) {
        EntityRef dragger = sim_find(sim, dragged_of(sim->entities, each.entity)->by);
        if (grip_holds(sim, each.entity, dragger))
            follow(sim, each.entity, *place_of(sim->entities, dragger));
        else
            dragging_end(sim, each.entity);
    }
    for (Cursor each = entities_with(sim->entities, &dragging_fields); cursor_next(&each);)
        if (!dragging_load(sim, each.entity).slot)
            empty_hands(sim, each.entity);
}
