#include "sim/aim.h"

#include "sim/appearance.h"

Vec3 look_foot(const Look *look, Vec3 position, double yaw) {
    Vec3 ahead = yaw_direction(yaw), offset = look->offset;
    return vec3_add(position, vec3(ahead.x * offset.z - ahead.z * offset.x, offset.y,
                                   ahead.z * offset.z + ahead.x * offset.x));
}

static Box look_box(const Look *look, const Place *place) {
    Vec3 size = vec3_scale(look->size, look->shape == SHAPE_BILLBOARD ? look->scale : 1);
    if (look->shape == SHAPE_BILLBOARD) // a figure does not fill its picture
        size.x = size.z = MIN(size.x, 0.5);
    return box_grow(
        box_standing(look_foot(look, place->position, place->yaw), size_turned(size, place->yaw)),
        0.01);
}

Box box_of_face(Int3 cell, Face face) {
    Box box = box_of_cells((Cells){cell, cell});
    Axis axis = face_axis(face);
    box.min.on[axis] = box.max.on[axis] = cell.on[axis] + (face_sign(face) > 0);
    return box;
}

Aim aim_from(const Sim *sim, EntityId self, Vec3 eye, Vec3 direction, double reach) {
    Aim aim = {0};
    if (!collide_ray(sim->grid, eye, direction, reach, &aim.hit))
        aim.hit = (RayHit){.distance = reach};
    aim.box = box_of_face(aim.hit.cell, aim.hit.face);
    SolidHit solid = solids_ray(&sim->solids, eye, direction, aim.hit.distance, self);
    if (solid.id)
        aim = (Aim){
            solid.id, solids_find(&sim->solids, solid.id)->bounds, {.distance = solid.distance}};
    Cells ray =
        cells_union(cells_around(vec3_cell(eye), 0),
                    cells_around(vec3_cell(vec3_add(eye, vec3_scale(direction, reach))), 0));
    SpaceSearch search = space_within(&sim->space, cells_grow(ray, 2 * LOOK_OFFSET_LIMIT));
    Aim doorway = {.hit = {.distance = INFINITY}};
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const Look *look = look_of(sim->entities, entity);
        if ((!look && !appearance_of(sim, entity).model) || other->id == self ||
            solids_find(&sim->solids, other->id))
            continue;
        Box box = aim_box(sim, entity);
        double distance = collide_ray_box(box, eye, direction);
        // What one stands in, such as an open door, yields to anything else within reach.
        const Leaves *leaves = leaves_of(sim->entities, entity);
        if (distance == 0 &&
            (!look || look->shape == SHAPE_BILLBOARD)) // the chair that one sits on
            continue;
        if (distance == 0)
            distance = reach;
        // So does an open doorway, to an entity just beyond it.
        if (leaves && leaves->open && !other->solid && distance < reach) {
            if (distance < doorway.hit.distance ||
                (distance == doorway.hit.distance && other->id < doorway.entity))
                doorway = (Aim){other->id, box, {.distance = distance}};
            continue;
        }
        if (look && look->ajar &&
            distance <= reach) // its back wall, so that what lies in it comes first
            distance = MIN(
                reach, 2 * reach - collide_ray_box(box_grow(box, -0.02),
                                                   vec3_add(eye, vec3_scale(direction, 2 * reach)),
                                                   vec3_scale(direction, -1)));
        if (distance < 0)
            continue;
        if (distance < aim.hit.distance ||
            (distance == aim.hit.distance && (!aim.entity || other->id < aim.entity)))
            aim = (Aim){other->id, box, {.distance = distance}};
    }
    // A plant yields to any entity in it or behind it.
    RayHit plant;
    if (!aim.entity && collide_ray_with_plants(sim->grid, eye, direction, reach, &plant))
        aim = (Aim){0, box_of_face(plant.cell, plant.face), plant};
    bool is_just_beyond = aim.entity && aim.hit.distance < doorway.hit.distance + 1;
    return doorway.hit.distance < aim.hit.distance && !is_just_beyond ? doorway : aim;
}

NameId aim_use_event(const Sim *sim) {
    return content_find(sim->content, KIND_EVENT, "use");
}

// A body comes before the bounds of a model, which may be mostly air.
static Box model_box(const Sim *sim, EntityRef entity, Appearance appearance) {
    if (body_of(sim->entities, entity))
        return box_grow(sim_body_box(sim, entity), 0.01);
    Box bounds = sim->content->models[appearance.model].bounds;
    const Place *place = place_of(sim->entities, entity);
    Vec3 size = vec3(2 * MAX(bounds.max.x, -bounds.min.x), MAX(bounds.max.y, 0),
                     2 * MAX(bounds.max.z, -bounds.min.z));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        size.on[axis] = MIN(size.on[axis] * appearance.scale, 2 * LOOK_OFFSET_LIMIT);
    return box_grow(box_standing(place->position, size_turned(size, place->yaw)), 0.01);
}

Box aim_box(const Sim *sim, EntityRef entity) {
    const Solid *solid = solids_find(&sim->solids, entity.id);
    if (solid)
        return solid->bounds;
    Appearance appearance = appearance_of(sim, entity);
    if (appearance.model)
        return model_box(sim, entity, appearance);
    const Look *look = look_of(sim->entities, entity);
    return look ? look_box(look, place_of(sim->entities, entity)) : sim_body_box(sim, entity);
}

static bool is_clear(const Sim *sim, Vec3 eye, Vec3 point, Box box, EntityId target) {
    double distance = vec3_distance(eye, point);
    if (distance == 0)
        return true;
    Vec3 direction = vec3_scale(vec3_sub(point, eye), 1 / distance);
    double entry = collide_ray_box(box, eye, direction);
    distance = MIN(distance, entry) - 0.001;
    if (collide_ray(sim->grid, eye, direction, distance, &(RayHit){0}) ||
        solids_ray(&sim->solids, eye, direction, distance, target).id)
        return false;
    SpaceSearch search = space_near(&sim->space, box_grow((Box){eye, eye}, MAX(distance, 0)));
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != target &&
            leaves_of(sim->entities, sim_find(sim, other->id)) &&
            collide_ray_box(other->box, eye, direction) < distance)
            return false;
    return true;
}

Reach aim_reach(const Sim *sim, Vec3 eye, Box box, EntityId target, double reach) {
    Vec3 nearest = box_nearest(box, eye), middle = box_middle(box), top = middle;
    top.y = CLAMP(eye.y, box.min.y, box.max.y);
    Vec3 apart = vec3_sub(nearest, eye);
    if (apart.x * apart.x + apart.z * apart.z > reach * reach || fabs(apart.y) > AIM_HEIGHT)
        return REACH_TOO_FAR;
    // Much of a shape may be hidden by what it is joined to.
    const Solid *solid = solids_find(&sim->solids, target);
    for (size_t i = 0; solid && i < solid->count; i++)
        if (is_clear(sim, eye, slab_centre(&solid->slabs[i]), box, target))
            return REACH_CLEAR;
    return is_clear(sim, eye, middle, box, target) || is_clear(sim, eye, top, box, target) ||
                   is_clear(sim, eye, vec3_mix(nearest, middle, 0.05), box, target)
               ? REACH_CLEAR
               : REACH_BLOCKED;
}
