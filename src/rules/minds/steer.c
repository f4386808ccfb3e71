#include "rules/minds/steer.h"

#include "rules/minds/diving.h"
#include "rules/minds/senses.h"

// Within this many blocks it is at its goal, and within the second it no longer swings wide.
#define AT_GOAL 0.25
#define NEAR_GOAL 1.5
// What it rises above its goal for each block that it has still to go, as it comes in to land.
#define GLIDE_SLOPE 0.6
// How far ahead it feels for a step, and the least that it jumps for.
#define FEELER 0.5
#define LEAST_STEP 0.15

void steer_fling(Sim *sim, EntityRef creature, Vec3 level, double height) {
    if (!walker_of(sim->entities, creature) || !creature.slot->space_handle)
        return;
    Motion *motion = motion_add(sim->entities, creature);
    motion->wish = motion->velocity = level;
    motion->velocity.y = sqrt(2 * sim->kind->gravity * height);
    course_add(sim->entities, creature)->flung = true;
}

static void wish_for(const Mover *mover, Vec3 wish) {
    Entities *entities = mover->sim->entities;
    if (vec3_dot(wish, wish) > 0 || motion_of(entities, mover->entity))
        motion_add(entities, mover->entity)->wish = wish;
}

// Turns towards a level direction, and returns the one that it then faces.
static Vec3 turn_to(const Mover *mover, Vec3 way) {
    Place *place = place_edit(mover->sim->entities, mover->entity);
    Vec3 ahead = yaw_direction(place->yaw);
    double sine = ahead.x * way.z - ahead.z * way.x, most = mover->steer->turn * TICK_SECONDS;
    // The sine stands for the angle, which is nearly true by the time that it matters.
    double angle = vec3_dot(ahead, way) > 0 ? sine / RADIANS_PER_DEGREE : copysign(180, sine);
    if (fabs(angle) < 0.01)
        return ahead;
    double yaw = place->yaw + CLAMP(angle, -most, most);
    place->yaw = yaw < 0 ? yaw + 360 : yaw >= 360 ? yaw - 360 : yaw;
    return yaw_direction(place->yaw);
}

// How far up the ground just ahead is; less than 0 if it cannot go there.
static double rise_ahead(const Mover *mover, Vec3 way) {
    Tread tread = goals_tread(mover);
    Vec3 next = vec3_add(mover->position, vec3_scale(way, FEELER));
    return path_step(&tread, mover->position, &next) ? MAX(next.y - mover->position.y, 0) : -1;
}

static void hop(const Mover *mover, Vec3 way, Vec3 ahead) {
    Sim *sim = mover->sim;
    wish_for(mover, vec3(0, 0, 0));
    if ((sim->state.tick + mover->entity.id) % TICKS_PER_THOUGHT || vec3_dot(way, ahead) < 0.9 ||
        !senses_on_ground(sim, mover->entity))
        return;
    double rise = rise_ahead(mover, way);
    steer_fling(sim, mover->entity, vec3_scale(way, mover->steer->speed),
                MAX(mover->steer->hop, rise + 2 * LEAST_STEP));
}

static void walk(const Mover *mover, Vec3 way, Vec3 ahead, double speed, bool bumped) {
    // A charge cannot swerve; anything else slows down to turn.
    bool charges = mover->steer->mode == STEER_DIVE;
    double facing = vec3_dot(way, ahead);
    Vec3 wish = charges ? vec3_scale(ahead, speed) : vec3_scale(way, speed * MAX(facing, 0.2));
    double rise = bumped && mover->medium == ON_FOOT ? rise_ahead(mover, charges ? ahead : way) : 0;
    wish.y = rise > LEAST_STEP || (bumped && mover->medium == AFLOAT);
    // It may yet slide past, so it does not give up at once.
    if (bumped && wish.y == 0 && !mover->course->stuck)
        mover->course->review =
            MIN(mover->course->review, mover->sim->state.tick + 2 * TICKS_PER_THOUGHT);
    wish_for(mover, wish);
}

static void glide(const Mover *mover, Vec3 to_goal, Vec3 ahead, double speed, bool bumped) {
    double level = vec3_length(vec3(to_goal.x, 0, to_goal.z));
    if (mover->steer->mode == STEER_PERCH && mover->medium == FLYING)
        to_goal.y += MIN(mover->steer->height, GLIDE_SLOPE * MAX(level - AT_GOAL, 0));
    if (level > NEAR_GOAL)
        to_goal = vec3(ahead.x * level, to_goal.y, ahead.z * level);
    Vec3 wish = vec3_scale(to_goal, speed / MAX(vec3_length(to_goal), AT_GOAL));
    if (mover->medium == FLYING && bumped)
        wish.y = speed;
    if (mover->medium == SWIMMING && wish.y > 0) {
        Vec3 top = mover->position;
        top.y = sim_body_box(mover->sim, mover->entity).max.y + wish.y * TICK_SECONDS;
        wish.y *= grid_liquid(mover->sim->grid, vec3_cell(top));
    }
    wish_for(mover, wish);
}

// A corner of a way is not its end, so it plans on at once.
static void arrive(const Mover *mover) {
    Course *course = mover->course;
    SteerMode mode = (SteerMode)course->mode;
    bool goes_on = mode == STEER_SEEK || mode == STEER_FLEE || mode == STEER_CIRCLE ||
                   (mode == STEER_GO && vec3_distance(course->goal, mover->steer->spot) > 1);
    if (course->stuck || course->arrived || course->direct)
        return;
    course->arrived = !goes_on;
    course->review = mover->sim->state.tick + (goes_on ? 1 : TICKS_PER_THOUGHT + 1);
}

static void drive(const Mover *mover, bool bumped) {
    Course *course = mover->course;
    EntityRef target = course->direct ? senses_target(mover->sim, mover->entity) : (EntityRef){0};
    if (target.slot) {
        Box body = sim_body_box(mover->sim, target);
        course->goal = box_middle(body);
    }
    Vec3 to_goal = vec3_sub(course->goal, mover->position), level = vec3(to_goal.x, 0, to_goal.z);
    double across = vec3_length(level);
    double distance = mover->medium >= SWIMMING ? vec3_length(to_goal) : across;
    bool hops = mover->medium == ON_FOOT && mover->steer->hop > 0;
    if (distance < (hops ? 3 * AT_GOAL : AT_GOAL) || course->arrived) {
        arrive(mover);
        wish_for(mover, vec3(0, 0, 0));
        return;
    }
    Vec3 way = vec3_scale(level, 1 / MAX(across, 0.001)), ahead = turn_to(mover, way);
    double speed = MIN(mover->steer->speed, distance * TICKS_PER_SECOND / 3);
    if (course->mode == STEER_WATCH)
        wish_for(mover, vec3(0, 0, 0));
    else if (mover->medium >= SWIMMING)
        glide(mover, to_goal, ahead, speed, bumped);
    else if (hops)
        hop(mover, way, ahead);
    else
        walk(mover, way, ahead, speed, bumped);
}

void steer_step(Sim *sim, EntityRef creature, int32_t *budget) {
    Entities *entities = sim->entities;
    const Steer *steer = steer_of(entities, creature);
    const Walker *walker = walker_of(entities, creature);
    const Course *was = course_of(entities, creature);
    if (!steer || !walker || (was && !was->flung && !was->mode && steer->mode == STEER_STAND))
        return;
    Mover mover = {sim,
                   creature,
                   steer,
                   course_add(entities, creature),
                   place_of(entities, creature)->position,
                   ON_FOOT};
    if (walker->flies)
        mover.medium = FLYING;
    else if (senses_in_water(sim, creature))
        mover.medium = walker->swims ? SWIMMING : AFLOAT;
    Course *course = mover.course;
    const Motion *motion = motion_of(entities, creature);
    if (course->mode != steer->mode)
        *course = (Course){.mode = steer->mode, .goal = mover.position, .flung = course->flung};
    course->flung &= motion && mover.medium != FLYING &&
                     (mover.medium == ON_FOOT ? motion->velocity.y != 0 : motion->velocity.y > 0);
    if (course->flung)
        return;
    if (course->mode == STEER_STAND) {
        wish_for(&mover, vec3(0, 0, 0));
        return;
    }
    if (sim->kind->submerged && walker->swims) {
        diving_step(&mover, budget);
        return;
    }
    if (sim->state.tick >= course->review)
        goals_plan(&mover, budget);
    drive(&mover, motion && motion->bumped);
}
