#include "sim/walking.h"

#include "sim/bodiless.h"
#include "sim/currents.h"
#include "sim/footing.h"
#include "sim/piloting.h"
#include "world/collide.h"

// Blocks a second squared, and blocks a second.
#define ACCELERATION 36.0
#define FASTEST_FALL 50.0
#define HARD_LANDING 10.0

// With no weight: how near a wall must be to push off it, and the acceleration with and without.
#define GRIP_REACH 0.3
#define GRIP_ACCELERATION 9.0
#define FLAIL_ACCELERATION 0.5
// The shares of its speed that a floating thing keeps: each tick, and when it hits something.
#define FLOAT_KEPT 0.998
#define BOUNCE_KEPT 0.6
// The same for what carries it along, every second tick, which is how often wind blows; and the
// speed below which either is at an end.
#define DRIFT_KEPT 0.72
#define STILL_SPEED 0.02

// In water: the share of a body's height that is under when it floats, how fast it rises to that,
// and its acceleration.
#define DRAUGHT 0.65
#define RISING_SPEED 0.8
// Where all is water there is nothing to float up to, and what does not swim sinks this fast.
#define SINKING_SPEED 1.5
#define SWIM_ACCELERATION 30.0
#define FLIGHT_ACCELERATION 90.0

enum { OBSTACLE_ROOM = 32, SLIDE_LIMIT = 16 };

DEFINE_FIELDS(Impact, impact, IMPACT_FIELDS, .speed = 0);

// The solid entities that a step could meet. In a crush too large to list, they are searched for
// again on each axis.
typedef struct {
    const Space *space;
    EntityId self;
    Box swept;
    size_t count;
    bool any_walks;
    bool squeezes; // past those who walk
    const Box *boxes[OBSTACLE_ROOM + 1];
} Obstacles;

ALWAYS_INLINE bool in_the_way(const Obstacles *obstacles, const Occupant *other) {
    return box_meets(other->box, obstacles->swept) & other->solid & (other->id != obstacles->self) &
           !(obstacles->squeezes & other->walker);
}

static void find_obstacles(Obstacles *obstacles) {
    SpaceSearch search = space_near(obstacles->space, obstacles->swept);
    size_t count = 0;
    for (const Occupant *other; count <= OBSTACLE_ROOM && (other = space_next(&search));)
        if (in_the_way(obstacles, other)) {
            obstacles->boxes[count++] = &other->box;
            obstacles->any_walks |= other->walker;
        }
    obstacles->any_walks |= count > OBSTACLE_ROOM;
    obstacles->count = count;
}

static double sweep_obstacles(const Obstacles *obstacles, const Box *box, Axis axis,
                              double distance) {
    if (obstacles->count <= OBSTACLE_ROOM) {
        for (size_t i = 0; i < obstacles->count; i++)
            distance = collide_sweep_box(obstacles->boxes[i], box, axis, distance);
        return distance;
    }
    SpaceSearch search = space_near(obstacles->space, obstacles->swept);
    for (const Occupant *other; (other = space_next(&search));)
        if (in_the_way(obstacles, other))
            distance = collide_sweep_box(&other->box, box, axis, distance);
    return distance;
}

ALWAYS_INLINE Vec3 accelerate(const Sim *sim, Vec3 velocity, Vec3 wish) {
    double most = ACCELERATION * TICK_SECONDS, x = wish.x - velocity.x, z = wish.z - velocity.z;
    wish.y = MAX(velocity.y - sim->kind->gravity * TICK_SECONDS, -FASTEST_FALL);
    if (x * x + z * z <= most * most)
        return wish;
    double share = most / sqrt(x * x + z * z);
    return vec3(velocity.x + x * share, wish.y, velocity.z + z * share);
}

static bool is_zero(Vec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static Vec3 slowed(Vec3 velocity, double kept) {
    return vec3_dot(velocity, velocity) < STILL_SPEED * STILL_SPEED ? vec3(0, 0, 0)
                                                                    : vec3_scale(velocity, kept);
}

static Vec3 approach(Vec3 velocity, Vec3 wish, double acceleration) {
    double gap = vec3_distance(velocity, wish), most = acceleration * TICK_SECONDS;
    return gap <= most ? wish : vec3_mix(velocity, wish, most / gap);
}

static bool has_grip(const Sim *sim, Box box) {
    for (Face face = 0; face < FACE_COUNT; face++) {
        double reach = GRIP_REACH * face_sign(face);
        if (collide_sweep(sim->grid, &box, face_axis(face), reach) != reach)
            return true;
    }
    return false;
}

static Vec3 float_on(const Sim *sim, Box box, Vec3 velocity, Vec3 wish, Vec3 drift) {
    if (!is_zero(drift))
        velocity = approach(velocity, drift, GRIP_ACCELERATION);
    if (is_zero(wish))
        return slowed(velocity, FLOAT_KEPT);
    return approach(velocity, wish, has_grip(sim, box) ? GRIP_ACCELERATION : FLAIL_ACCELERATION);
}

static double leap_speed(const Sim *sim, double height) {
    return sqrt(2 * sim->kind->gravity * height);
}

// How far it must rise to float, up to a block or so; or less than 0 out of the water.
ALWAYS_INLINE double depth_of(const Sim *sim, Vec3 position, Vec3 size) {
    if (sim->kind->submerged)
        return INFINITY;
    if (!sim->grid->has_liquid)
        return -1;
    position.y += size.y * DRAUGHT - STILL_SPEED;
    Int3 cell = vec3_cell(position);
    return grid_liquid(sim->grid, cell)
               ? cell.y + 1 + grid_liquid(sim->grid, int3_step(cell, FACE_TOP)) - position.y
               : -1;
}

static bool is_against_bank(const Sim *sim, Box box, Vec3 wish) {
    double x = wish.x * TICK_SECONDS, z = wish.z * TICK_SECONDS;
    return collide_sweep(sim->grid, &box, AXIS_X, x) != x ||
           collide_sweep(sim->grid, &box, AXIS_Z, z) != z;
}

static Vec3 swim(const Sim *sim, Box box, double depth, Vec3 velocity, const Wish *wish,
                 Vec3 drift) {
    if (wish->jump && depth < 1 && is_against_bank(sim, box, wish->level))
        return vec3(velocity.x,
                    leap_speed(sim, sim->kind->jump + (box.max.y - box.min.y) * DRAUGHT + depth),
                    velocity.z);
    Vec3 stroke = vec3_scale(wish->free, sim->kind->swim / MAX(sim->kind->walk, STILL_SPEED));
    if (sim->kind->submerged) {
        stroke.y -= stroke.y > 0 ? 0 : SINKING_SPEED;
        return approach(velocity, vec3_add(stroke, drift), SWIM_ACCELERATION);
    }
    double lift = depth < 3 * STILL_SPEED ? 0 : 4 * (depth - STILL_SPEED);
    // A glance downwards is not a dive.
    stroke.y = stroke.y < -RISING_SPEED || (stroke.y < 0 && depth > 1)
                   ? stroke.y
                   : MIN(MAX(stroke.y, RISING_SPEED), lift);
    return approach(velocity, vec3_add(stroke, drift), SWIM_ACCELERATION);
}

// In a bounded world, bodies stay between the floor's top and the ceiling's underside.
ALWAYS_INLINE double keep_inside(const Sim *sim, const Box *box, Axis axis, double distance) {
    bool bounded = axis == AXIS_Y && sim->state.height;
    if (distance < 0)
        return MAX(distance, MIN(0, (bounded ? 1 : 2 - COORDINATE_LIMIT) - box->min.on[axis]));
    return MIN(distance, MAX(0, (bounded ? sim->state.height - 1 : COORDINATE_LIMIT - 2) -
                                    box->max.on[axis]));
}

// Returns how far it could have gone if whatever walks were to go away.
ALWAYS_INLINE double slide(const Sim *sim, const Obstacles *obstacles, Vec3 size, Axis axis,
                           double seconds, Stride *stride) {
    double wanted = stride->velocity.on[axis] * seconds;
    Box box = box_standing(stride->position, size);
    double clear = collide_sweep(sim->grid, &box, axis, keep_inside(sim, &box, axis, wanted));
    double moved = obstacles->count ? sweep_obstacles(obstacles, &box, axis, clear) : clear;
    stride->position.on[axis] += moved;
    if (moved != wanted) {
        stride->velocity.on[axis] = 0;
        stride->bumped |= axis != AXIS_Y;
    }
    return obstacles->any_walks ? clear : moved;
}

double walking_clearance(const Sim *sim, EntityRef entity, Box box, Axis axis, double distance) {
    const Walker *walker = walker_of(sim->entities, entity);
    distance = collide_sweep(sim->grid, &box, axis, keep_inside(sim, &box, axis, distance));
    if (!walker || !walker->collides)
        return distance;
    Obstacles obstacles = {&sim->space, entity.id, box_grow(box, fabs(distance) + COLLIDE_SKIN),
                           .squeezes = walker->squeezes};
    find_obstacles(&obstacles);
    return sweep_obstacles(&obstacles, &box, axis, distance);
}

// The same along all three axes where there may be shapes. Returns whether it is supported.
static bool slide_among_shapes(const Sim *sim, const Obstacles *obstacles, Vec3 size, bool stood,
                               Stride *stride) {
    Footing footing; // not zeroed, since its list is long
    bool any = footing_find(&footing, sim, obstacles->self, size, stride);
    double distance = (fabs(stride->velocity.x) + fabs(stride->velocity.z)) * TICK_SECONDS;
    int slides = any ? (int)MIN(distance / footing.radius + 1, SLIDE_LIMIT) : 1;
    for (int i = 0; i < slides; i++) {
        Vec3 before = stride->position;
        slide(sim, obstacles, size, AXIS_X, TICK_SECONDS / slides, stride);
        slide(sim, obstacles, size, AXIS_Z, TICK_SECONDS / slides, stride);
        if (any)
            footing_keep_out(&footing, before, stride);
    }
    double height = stride->position.y;
    bool supported = slide(sim, obstacles, size, AXIS_Y, TICK_SECONDS, stride) == 0;
    return (any && footing_settle(&footing, height, stood, stride)) || supported;
}

// Only the edges of the world stop the bodiless.
static void drift_through(const Sim *sim, Vec3 size, Stride *stride) {
    Box box = box_standing(stride->position, vec3(size.x, sim->kind->person_size.y, size.z));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        stride->position.on[axis] +=
            keep_inside(sim, &box, axis, stride->velocity.on[axis] * TICK_SECONDS);
    stride->landed = 0;
    stride->resting = is_zero(stride->velocity);
}

ALWAYS_INLINE void advance(const Sim *sim, EntityRef entity, Vec3 size, const Wish *wanted,
                           Vec3 drift, Stride *stride) {
    const Walker *walker = walker_of(sim->entities, entity);
    double pace = walker ? walker->pace : 1;
    if (currents_exist(sim))
        drift =
            vec3_add(drift, currents_at(sim, vec3_add(stride->position, vec3(0, size.y / 2, 0))));
    const Wish *wish = &(Wish){vec3_scale(wanted->level, pace), vec3_scale(wanted->free, pace),
                               wanted->jump && pace > 0};
    bool legless = walker && (walker->speed == 0 || pace == 0);
    double depth = depth_of(sim, stride->position, size);
    bool flies = walker && walker->flies && pace > 0, afloat = flies || depth >= 0;
    bool stood = stride->velocity.y == 0 && !afloat && !sim->state.weightless;
    if (flies || (afloat && walker && walker->swims))
        stride->velocity = approach(stride->velocity, vec3_add(wish->free, drift),
                                    flies ? FLIGHT_ACCELERATION : SWIM_ACCELERATION);
    else if (afloat)
        stride->velocity =
            swim(sim, box_standing(stride->position, size), depth, stride->velocity, wish, drift);
    else if (sim->state.weightless)
        stride->velocity = float_on(sim, box_standing(stride->position, size), stride->velocity,
                                    wish->free, drift);
    else if (legless && stride->velocity.y != 0 && is_zero(drift)) // thrown, and cannot brake
        stride->velocity = accelerate(sim, stride->velocity, stride->velocity);
    else
        stride->velocity = accelerate(sim, stride->velocity, vec3_add(wish->level, drift));
    Vec3 before = stride->velocity;
    stride->bumped = false;
    if (flies && entity_has(sim->entities, entity, &bodiless_fields)) {
        drift_through(sim, size, stride);
        return;
    }

    Obstacles obstacles; // not zeroed, since its list is long
    obstacles.count = 0;
    obstacles.any_walks = false;
    obstacles.squeezes = walker && walker->squeezes;
    obstacles.space = &sim->space;
    obstacles.self = entity.id;
    obstacles.swept = box_standing(stride->position, size);
    if (walker && walker->collides) {
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            double distance = stride->velocity.on[axis] * TICK_SECONDS;
            obstacles.swept.min.on[axis] += MIN(distance, 0) - COLLIDE_SKIN;
            obstacles.swept.max.on[axis] += MAX(distance, 0) + COLLIDE_SKIN;
        }
        find_obstacles(&obstacles);
    }
    bool supported = false;
    if (sim->solids.bins.count) {
        supported = slide_among_shapes(sim, &obstacles, size, stood, stride);
    } else {
        slide(sim, &obstacles, size, AXIS_X, TICK_SECONDS, stride);
        slide(sim, &obstacles, size, AXIS_Z, TICK_SECONDS, stride);
        supported = slide(sim, &obstacles, size, AXIS_Y, TICK_SECONDS, stride) == 0;
    }
    stride->landed = stride->velocity.y == 0 && !afloat && !legless ? -before.y : 0;
    if (wish->jump && before.y < 0 && stride->velocity.y == 0 && !afloat && sim->kind->jump > 0) {
        stride->velocity.y =
            leap_speed(sim, sim->kind->jump) + sim->kind->gravity * TICK_SECONDS / 2;
        supported = false;
    }
    stride->resting = supported && stride->velocity.x == 0 && stride->velocity.z == 0;
    for (Axis axis = 0; sim->state.weightless && legless && axis < AXIS_COUNT; axis++)
        if (stride->velocity.on[axis] != before.on[axis])
            stride->velocity.on[axis] = -BOUNCE_KEPT * before.on[axis];
    stride->resting &= !sim->state.weightless || is_zero(stride->velocity);
}

ALWAYS_INLINE Vec3 body_size(const Sim *sim, EntityRef entity, const Place *place) {
    const Body *body = body_of(sim->entities, entity);
    return body ? size_turned(body->size, place->yaw) : vec3(0, 0, 0);
}

// A body with no size would slip between cells.
ALWAYS_INLINE Vec3 at_least_a_speck(Vec3 size) {
    return vec3(MAX(size.x, 0.01), MAX(size.y, 0.01), MAX(size.z, 0.01));
}

void walking_predict(const Sim *sim, EntityRef entity, Wish wish, Stride *stride) {
    Vec3 size = body_size(sim, entity, place_of(sim->entities, entity));
    const Motion *motion = motion_of(sim->entities, entity);
    advance(sim, entity, at_least_a_speck(size), &wish, motion ? motion->drift : vec3(0, 0, 0),
            stride);
}

// Returns whether it came to rest.
static bool move(Sim *sim, EntityRef entity, Motion *motion, const Wish *wish) {
    Place *place = place_edit(sim->entities, entity);
    Vec3 size = body_size(sim, entity, place);
    Stride stride = {.position = place->position, .velocity = motion->velocity};
    advance(sim, entity, at_least_a_speck(size), wish, motion->drift, &stride);
    place->position = stride.position;
    motion->velocity = stride.velocity;
    motion->bumped = stride.bumped;
    if (stride.landed > HARD_LANDING)
        impact_add(sim->entities, entity)->speed = stride.landed;
    Box box = box_standing(stride.position, size);
    if (entity.slot->space_handle)
        space_move(&sim->space, entity.slot->space_handle, stride.position, &box);
    return stride.resting;
}

void walking_move(Sim *sim, EntityRef entity, Wish wish) {
    move(sim, entity, motion_edit(sim->entities, entity), &wish);
}

static bool move_by_itself(Sim *sim, EntityRef entity, Motion *motion, ComponentId helm) {
    return set_has(entity.slot->has, helm)
               ? piloting_coast(sim, entity)
               : move(sim, entity, motion, &(Wish){motion->wish, motion->wish, motion->wish.y > 0});
}

void walking_step(Sim *sim) {
    ComponentId helm = entities_component(sim->entities, &helm_fields);
    for (Cursor each = entities_with(sim->entities, &motion_fields); cursor_next(&each);) {
        Motion *motion = motion_edit(sim->entities, each.entity);
        bool rests = !motion->steered && move_by_itself(sim, each.entity, motion, helm);
        motion->steered -= motion->steered > 0;
        if (sim->state.tick % 2 == 0)
            motion->drift = slowed(motion->drift, DRIFT_KEPT);
        if (rests && is_zero(motion->wish) && is_zero(motion->drift))
            motion_drop(sim->entities, each.entity);
    }
}

void walking_carry(Sim *sim, EntityRef entity, Vec3 velocity) {
    Motion *motion = motion_add(sim->entities, entity);
    if (vec3_dot(velocity, velocity) > vec3_dot(motion->drift, motion->drift))
        motion->drift = velocity;
}

void walking_wake(Sim *sim, Cells cells) {
    walking_wake_box(sim, box_of_cells(cells), true);
}

void walking_wake_box(Sim *sim, Box box, bool everything) {
    for (Rulebook family = sim->rules; everything && *family; family++)
        if ((*family)->disturbed)
            (*family)->disturbed(sim, box);
    box = box_grow(box, 0.01);
    // A large box has more bins than the world has walkers.
    if (cells_volume(cells_shift(box_cells(box), BIN_BITS)) > (double)sim->entities->count) {
        for (Cursor each = entities_with(sim->entities, &walker_fields); cursor_next(&each);)
            if (each.entity.slot->space_handle && box_meets(sim_body_box(sim, each.entity), box))
                motion_add(sim->entities, each.entity);
        return;
    }
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->walker && box_meets(other->box, box))
            motion_add(sim->entities, sim_find(sim, other->id));
}

bool walking_blocks(const Sim *sim, EntityRef entity) {
    Box box = box_grow(sim_body_box(sim, entity), -COLLIDE_SKIN / 2);
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->walker && other->solid && other->id != entity.id && box_meets(other->box, box))
            return true;
    return false;
}
