#include "editor/target.h"

#include "sim/aim.h"

#define REACH 96.0
#define OPEN_REACH 12.0      // where a ray ends that meets nothing
#define POINTING_SHARE 0.014 // of the window's height
#define MARKER_SIDE 0.4
// From above, the pointer is on a wall's face within this of it.
#define EDGE_WIDTH 0.3
// A picture at least this far behind its entity hangs on the wall.
#define HANGING_OFFSET (-0.3)
enum { DEEPEST_FLOOR = 4 };

Box target_box(const Mirror *mirror, EntityRef entity) {
    Box box = aim_box(mirror->sim, entity);
    return vec3_distance(box.min, box.max) > 0
               ? box
               : box_standing(box.min, vec3(MARKER_SIDE, MARKER_SIDE, MARKER_SIDE));
}

// From above, the smallest wins, so that a mug can be picked off its table; and failing any, the
// nearest in the cell.
static ThingId thing_on(const Mirror *mirror, const Target *target, double distance) {
    const Sim *sim = mirror->sim;
    Cells near = cells_union(cells_around(vec3_cell(target->ray.from), LOOK_OFFSET_LIMIT),
                             cells_around(vec3_cell(target->point), LOOK_OFFSET_LIMIT));
    SpaceSearch search = space_within(&sim->space, near);
    double best = target->from_above ? INFINITY : distance;
    ThingId found = 0;
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        Box box = target_box(mirror, entity);
        double rank = collide_ray_box(box, target->ray.from, target->ray.direction);
        if (target->from_above) {
            box = box_grow(box, 0.08);
            Vec3 at = vec3(target->point.x, box.min.y, target->point.z);
            Int3 cell = sim_cell(sim, entity);
            rank = cell.y == target->front.y && box_meets(box, (Box){at, at})
                       ? (box.max.x - box.min.x) * (box.max.z - box.min.z)
                   : int3_equal(cell, target->front)
                       ? REACH + vec3_distance(vec3_mix(box.min, box.max, 0.5), at)
                       : INFINITY;
        }
        if (rank > 0 && rank < best) {
            best = rank;
            found = mirror_thing(mirror, other->id);
        }
    }
    return found;
}

bool target_uncovered(const Grid *grid, Int3 cell, int32_t level) {
    while (cell.y < level && !grid_opaque(grid, int3_step(cell, FACE_TOP)))
        cell.y++;
    return cell.y == level;
}

// A cave is seen from far off and at all depths, so things count as larger, and markers as seen
// through rock, which is how they are drawn.
static ThingId thing_near(const Mirror *mirror, const Vantage *vantage, Ray ray) {
    const Sim *sim = mirror->sim;
    ThingId found = 0;
    double best = 1;
    for (ThingId thing = 1; thing < mirror->reflections.count; thing++) {
        EntityRef entity = mirror_entity(mirror, thing);
        if (!entity.slot)
            continue;
        Vec3 apart = vec3_sub(place_of(sim->entities, entity)->position, ray.from);
        double along = vec3_dot(apart, ray.direction),
               slack = POINTING_SHARE * (vantage->flying ? MAX(along, 1e-9) * 1.4 : vantage->span),
               miss = vec3_distance(apart, vec3_scale(ray.direction, along)) / slack;
        if (miss < best && (mirror->categories[entity.slot->archetype] == CATEGORY_MARKERS ||
                            (!vantage->flying &&
                             target_uncovered(sim->grid, sim_cell(sim, entity), vantage->level)))) {
            best = miss;
            found = thing;
        }
    }
    return found;
}

// From inside rock, what is seen is the far side of the next hollow.
static Ray unbury(const Grid *grid, Ray ray) {
    for (double gone = 0; gone < REACH && grid_opaque(grid, vec3_cell(ray.from)); gone += 0.25)
        ray.from = vec3_add(ray.from, vec3_scale(ray.direction, 0.25));
    return ray;
}

Target target_find(const Mirror *mirror, const Vantage *vantage, Ray ray) {
    Target target = {.from_above = !vantage->flying, .ray = ray, .face = FACE_TOP};
    RayHit hit = {.distance = REACH};
    bool deep = !mirror->sim->kind->height;
    Vec3 from = deep && vantage->flying ? unbury(mirror->sim->grid, ray).from : ray.from;
    if (vantage->flying && collide_ray(mirror->sim->grid, from, ray.direction, REACH, &hit)) {
        hit.distance += vec3_distance(from, ray.from);
        target.point = vec3_add(ray.from, vec3_scale(ray.direction, hit.distance));
        target.block = hit.cell;
        target.face = hit.face;
        target.front = int3_step(hit.cell, hit.face);
        target.on_pane = hit.pane;
    } else if (ray_meets(ray, AXIS_Y, vantage->level, &target.point)) {
        target.point.y = vantage->level;
        target.block = target.front = vec3_cell(target.point);
        target.block.y -= vantage->flying;
        hit.distance = vec3_distance(ray.from, target.point);
    } else if (deep) {
        target.point = vec3_add(ray.from, vec3_scale(ray.direction, hit.distance = OPEN_REACH));
        target.block = target.front = vec3_cell(target.point);
    } else {
        return target;
    }
    target.valid = true;
    target.thing = thing_on(mirror, &target, hit.distance + 0.02);
    if (deep && !target.thing)
        target.thing = thing_near(mirror, vantage, ray);
    return target;
}

static double distance_to_side(Vec3 point, Int3 cell, Face side) {
    Axis axis = face_axis(side);
    return fabs(point.on[axis] - (cell.on[axis] + (face_sign(side) > 0)));
}

// Of the sides of a cell around the target's face, the nearest. With `grid`, only those count that
// have a wall on one hand and none on the other. FACE_COUNT is none.
static Face nearest_side(const Target *target, Int3 cell, Axis skipped, const Grid *grid,
                         double within) {
    Face nearest = FACE_COUNT;
    for (Face side = 0; side < FACE_COUNT; side++) {
        double distance = distance_to_side(target->point, cell, side);
        if (face_axis(side) != skipped && distance < within &&
            (!grid || grid_solid(grid, cell) != grid_solid(grid, int3_step(cell, side)))) {
            within = distance;
            nearest = side;
        }
    }
    return nearest;
}

Int3 target_floor(const Target *target, const Grid *grid) {
    Int3 cell = target->front;
    for (int depth = 1; !target->from_above && depth <= DEEPEST_FLOOR; depth++)
        if (grid_solid(grid, int3(cell.x, cell.y - depth, cell.z)))
            return int3(cell.x, cell.y - depth + 1, cell.z);
    return cell;
}

static Dab face_from_above(const Target *target, const Grid *grid) {
    Int3 cell = target->front;
    Face side = nearest_side(target, cell, AXIS_Y, grid, EDGE_WIDTH);
    if (side != FACE_COUNT)
        return grid_solid(grid, cell) ? (Dab){cell, side}
                                      : (Dab){int3_step(cell, side), face_opposite(side)};
    while (cell.y > 0 && !grid_get(grid, PLANE_BLOCK, cell))
        cell.y--;
    return (Dab){cell, FACE_TOP};
}

Dab target_dab(const Target *target, const Grid *grid, BrushKind kind, bool existing) {
    Int3 floor = target_floor(target, grid), under = int3(floor.x, MAX(floor.y - 1, 0), floor.z);
    Dab met = {target->block, target->face};
    switch (kind) {
    case BRUSH_BLOCK:
        return existing ? met : (Dab){target->front, target->face};
    case BRUSH_PAINT:
        return target->from_above ? face_from_above(target, grid) : met;
    case BRUSH_PANE:
        return target->on_pane && existing
                   ? met
                   : (Dab){target->front, nearest_side(target, target->front,
                                                       face_axis(target->face), NULL, INFINITY)};
    case BRUSH_CONDUIT:
        return target->from_above ? (Dab){under, FACE_TOP} : met;
    case BRUSH_AREA:
        return (Dab){under, FACE_TOP};
    default:
        return (Dab){floor, FACE_TOP};
    }
}

bool target_follow(const Target *start, Dab first, BrushKind kind, Ray ray, Dab *dab) {
    bool is_level = kind == BRUSH_THING || kind == BRUSH_AREA;
    Axis axis = face_axis(start->face);
    Vec3 point;
    if (!ray_meets(ray, axis, start->point.on[axis], &point))
        return false;
    *dab = (Dab){vec3_cell(point), first.face};
    dab->cell.on[axis] = first.cell.on[axis];
    dab->cell.y = is_level ? first.cell.y : dab->cell.y;
    if (kind == BRUSH_PAINT || kind == BRUSH_PANE)
        dab->cell.on[face_axis(first.face)] = first.cell.on[face_axis(first.face)];
    return true;
}

bool look_hangs(const Look *look) {
    return look && look->offset.z <= HANGING_OFFSET;
}

double target_yaw(const Target *target, const Grid *grid, const Brush *brush, Int3 cell) {
    static const double away_from[FACE_COUNT] = {
        [FACE_NORTH] = 180, [FACE_EAST] = 270, [FACE_SOUTH] = 0, [FACE_WEST] = 90};
    const Look *look = brush->kind == BRUSH_THING
                           ? archetype_component(grid->content, brush->name, &look_fields)
                           : NULL;
    Face side = look_hangs(look) && !grid_solid(grid, cell)
                    ? nearest_side(target, cell, AXIS_Y, grid, INFINITY)
                    : FACE_COUNT;
    return side == FACE_COUNT ? brush->yaw : away_from[side];
}
