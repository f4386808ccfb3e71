#include "rules/arms/obstacles.h"

#include "rules/arms/trails.h"
#include "rules/health/health.h"
#include "world/collide.h"

// As a share of a standing body's height.
#define LYING_HEIGHT 0.35
// How far apart the rays are that feel the slope of a shape.
#define FEELER_GAP 0.001

Crossing obstacles_crossing(FlightLeg leg, Int3 cell) {
    Crossing first = {INFINITY, FACE_TOP};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double rate = leg.direction.on[axis];
        double distance =
            rate == 0 ? INFINITY : (cell.on[axis] + (rate > 0) - leg.from.on[axis]) / rate;
        if (distance < first.distance)
            first = (Crossing){distance, face_towards(axis, rate > 0)};
    }
    first.distance = MAX(first.distance, 0);
    return first;
}

static bool is_sooner(const Obstacle *first, const CountList *passed, EntityId id,
                      double distance) {
    bool sooner = distance < first->distance ||
                  (distance == first->distance && (!first->entity || id < first->entity));
    for (uint64_t i = 0; sooner && i < passed->count; i++)
        sooner = passed->items[i] != id;
    return sooner;
}

// That of the face which the point is nearest to.
static Vec3 box_normal(Box box, Vec3 point) {
    Vec3 normal = {0};
    double least = INFINITY;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Axis axis = face_axis(face);
        double gap = fabs(point.on[axis] - (face_sign(face) > 0 ? box.max : box.min).on[axis]);
        if (gap < least) {
            least = gap;
            normal = vec3(0, 0, 0);
            normal.on[axis] = face_sign(face);
        }
    }
    return normal;
}

// Moving a ray along an axis makes a flat face further off by that axis's share of its normal.
static Vec3 slab_normal(const Slab *slab, FlightLeg leg, double distance) {
    Vec3 back = vec3_scale(leg.direction, -1), normal = {0};
    Vec3 from = vec3_add(leg.from, vec3_scale(leg.direction, distance - 1));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Vec3 moved = from;
        moved.on[axis] += FEELER_GAP;
        normal.on[axis] = slab_ray(slab, moved, leg.direction) - 1;
    }
    double length = sqrt(vec3_dot(normal, normal));
    return distance > 0 && length > 0 && length < INFINITY ? vec3_scale(normal, 1 / length) : back;
}

static void meet_shapes(const Sim *sim, FlightLeg leg, Box swept, const CountList *passed,
                        Obstacle *first) {
    SolidSearch search = solids_near(&sim->solids, swept);
    for (const Solid *solid; (solid = solids_next(&search));) {
        for (const Slab *slab = solid->slabs; slab < solid->slabs + solid->count; slab++) {
            double distance = slab_ray(slab, leg.from, leg.direction);
            if (is_sooner(first, passed, solid->id, distance))
                *first =
                    (Obstacle){solid->id, distance, .normal = slab_normal(slab, leg, distance)};
        }
    }
}

static Box box_met(const Sim *sim, EntityRef entity, Box box, Vec3 shift) {
    if (entity_has(sim->entities, entity, &person_fields) &&
        (entity_has(sim->entities, entity, &prone_fields) || health_dead(sim, entity)))
        box.max.y = MIN(box.max.y, box.min.y + LYING_HEIGHT * sim->kind->person_size.y);
    return (Box){vec3_add(box.min, shift), vec3_add(box.max, shift)};
}

// Creatures and the dead are not solid, and are hit all the same; loose items are not.
static void meet_bodies(const Sim *sim, FlightLeg leg, Box swept, const CountList *passed, int ago,
                        Obstacle *first) {
    Box strayed = box_grow(swept, ago ? REWIND_REACH : 0);
    SpaceSearch search = space_near(&sim->space, strayed);
    for (const Occupant *other; (other = space_next(&search));) {
        if (!(other->solid || other->walker) ||
            !box_meets(other->box, other->walker ? strayed : swept))
            continue;
        EntityRef entity = sim_find(sim, other->id);
        if ((!other->solid && !health_of(sim->entities, entity)) ||
            solids_find(&sim->solids, other->id))
            continue;
        Vec3 shift = trails_shift(sim, entity, other->walker ? ago : 0);
        Box box = box_met(sim, entity, other->box, shift);
        double distance = collide_ray_box(box, leg.from, leg.direction);
        if (is_sooner(first, passed, other->id, distance))
            *first = (Obstacle){
                other->id, distance,
                box_normal(box, vec3_add(leg.from, vec3_scale(leg.direction, distance))), shift};
    }
}

Obstacle obstacles_first(const Sim *sim, FlightLeg leg, const CountList *passed, int ago) {
    Vec3 end = vec3_add(leg.from, vec3_scale(leg.direction, leg.length));
    Box swept = box_grow(box_union((Box){leg.from, leg.from}, (Box){end, end}), COLLIDE_SKIN);
    Obstacle first = {.distance = leg.length};
    meet_shapes(sim, leg, swept, passed, &first);
    meet_bodies(sim, leg, swept, passed, ago, &first);
    return first;
}
