#include "rules/minds/diving.h"

#include "base/random.h"
#include "rules/minds/channels.h"
#include "rules/minds/senses.h"
#include "sim/shapes.h"

// In blocks: when it is at its goal, the least that is worth going, and the longest line it tries.
#define AT_GOAL 0.4
#define SHORTEST_LEG 1.5
#define LONGEST_LEG 20.0
// Degrees round a circle by which it aims ahead, and the steepest that it looks.
#define CIRCLE_LEAD 35.0
#define STEEPEST 80.0
// How much less it wanders up and down than on the level.
#define WANDER_RISE 0.35
// Blocks a second at which what keeps to the bed sinks to it, and climbs what is in its way.
#define BED_SPEED 3.0
enum { FOLLOWING_TICKS = 2 * TICKS_PER_THOUGHT, BAFFLED_TICKS = 45 };

// The yaws and pitches by which it tries turning aside, when the way is shut.
static const double swerves[][2] = {{0, 0},   {35, 0}, {-35, 0}, {0, 35},  {0, -35},  {75, 0},
                                    {-75, 0}, {0, 75}, {0, -75}, {125, 0}, {-125, 0}, {180, 0}};

static Swimmer swimmer_of(const Mover *mover) {
    Box body = sim_body_box(mover->sim, mover->entity);
    return (Swimmer){mover->sim, vec3_sub(body.max, body.min)};
}

// Where it would be with its middle at the other's.
static Vec3 level_with(const Mover *mover, EntityRef other) {
    return vec3_sub(sim_middle(mover->sim, other), vec3(0, swimmer_of(mover).size.y / 2, 0));
}

// What keeps to the bed cannot choose its height.
static Vec3 way_to(const Mover *mover, Vec3 point) {
    Vec3 way = vec3_sub(point, mover->position);
    way.y = mover->steer->keeps == KEEPS_BED ? 0 : way.y;
    return way;
}

// As far towards a point as it can go straight, or else aside where there is most room.
static Vec3 swerve_towards(const Mover *mover, Vec3 point) {
    Swimmer swimmer = swimmer_of(mover);
    Vec3 way = way_to(mover, point), from = mover->position, best = vec3(0, 0, 0);
    from.y += mover->steer->keeps == KEEPS_BED;
    double length = MIN(vec3_length(way), LONGEST_LEG);
    double yaw = direction_yaw(way), pitch = direction_pitch(way);
    for (size_t i = 0; i < COUNT_OF(swerves) && vec3_length(best) < length / 2; i++) {
        Vec3 leg = vec3_scale(
            look_direction(yaw_normal(yaw + swerves[i][0]), CLAMP(pitch + swerves[i][1], -90, 90)),
            length);
        leg = vec3_scale(leg, channel_share(&swimmer, from, vec3_add(from, leg)));
        best = vec3_length(leg) > vec3_length(best) ? leg : best;
    }
    return vec3_add(mover->position, best);
}

static Vec3 somewhere_near(const Mover *mover, Vec3 centre) {
    Random *random = &mover->sim->state.random;
    Vec3 way = yaw_direction(360 * random_real(random));
    way.y = WANDER_RISE * (2 * random_real(random) - 1);
    return vec3_add(centre,
                    vec3_scale(way, mover->steer->range * (0.4 + 0.6 * random_real(random))));
}

// At its range from a centre and on a level with it, so many degrees further round.
static Vec3 on_circle(const Mover *mover, Vec3 centre, double degrees) {
    double yaw = direction_yaw(vec3_sub(mover->position, centre));
    return vec3_add(centre,
                    vec3_scale(yaw_direction(yaw_normal(yaw + degrees)), mover->steer->range));
}

// Returns false if it must wait for its turn to search.
static bool find_way(const Mover *mover, Vec3 point, int32_t *budget) {
    Course *course = mover->course;
    Swimmer swimmer = swimmer_of(mover);
    double distance = vec3_distance(mover->position, point);
    point = vec3_mix(mover->position, point, LONGEST_LEG / MAX(distance, LONGEST_LEG));
    double shut =
        (1 - channel_share(&swimmer, mover->position, point)) * MIN(distance, LONGEST_LEG);
    bool open = mover->steer->keeps == KEEPS_BED || shut <= swimmer.size.x / 2;
    if (!open && *budget <= 0)
        return false;
    course->goal = point;
    course->direct = open && distance <= LONGEST_LEG;
    course->stuck =
        !open && !channel_search(&swimmer, mover->position, point, budget, &course->goal);
    return true;
}

static Vec3 choose_goal(const Mover *mover, SteerMode mode, Vec3 about) {
    switch (mode) {
    case STEER_CIRCLE:
        return on_circle(mover, about, mover->entity.id % 2 ? CIRCLE_LEAD : -CIRCLE_LEAD);
    case STEER_KEEP:
        return on_circle(mover, about, 0);
    case STEER_FLEE:
        return vec3_add(mover->position, vec3_sub(on_circle(mover, about, 0), about));
    default:
        return somewhere_near(mover, mode == STEER_ROAM ? mover->steer->spot : mover->position);
    }
}

static bool follows(SteerMode mode) {
    return mode == STEER_SEEK || mode == STEER_FLEE || mode == STEER_CIRCLE || mode == STEER_KEEP;
}

static void plan(const Mover *mover, Vec3 about, int32_t *budget) {
    Course *course = mover->course;
    SteerMode mode = (SteerMode)course->mode;
    uint64_t tick = mover->sim->state.tick;
    course->arrived = false;
    if (mode != STEER_GO && mode != STEER_SEEK) {
        course->goal = swerve_towards(mover, choose_goal(mover, mode, about));
    } else if (!find_way(mover, about, budget)) {
        course->review = tick + 2;
        return;
    }
    double seconds =
        1 + vec3_distance(mover->position, course->goal) / MAX(mover->steer->speed, 0.5);
    course->review = tick + (course->stuck   ? BAFFLED_TICKS
                             : follows(mode) ? FOLLOWING_TICKS
                                             : (uint64_t)(seconds * TICKS_PER_SECOND));
}

void diving_face(Sim *sim, EntityRef entity, double yaw, double pitch, double lean) {
    const Place *was = place_of(sim->entities, entity);
    if (was->yaw == yaw && was->pitch == pitch)
        return;
    Place *place = place_edit(sim->entities, entity);
    place->yaw = yaw;
    place->pitch = pitch;
    if (lean == 0)
        return;
    Vec3 half = look_direction(0, CLAMP(pitch, -lean, lean) / 2);
    *tilt_add(sim->entities, entity) =
        (Tilt){vec3_scale(yaw_direction(yaw_normal(yaw + 90)), half.y), -half.z};
}

// Returns the way that it then faces.
static Vec3 turn_to(const Mover *mover, Vec3 way) {
    Place place = *place_of(mover->sim->entities, mover->entity);
    double most = mover->steer->turn * TICK_SECONDS;
    if (vec3_length(way) > 0.01) {
        double left = yaw_normal(direction_yaw(way) - place.yaw + 180) - 180;
        double rise = CLAMP(direction_pitch(way), -STEEPEST, STEEPEST) - place.pitch;
        place.yaw = yaw_normal(place.yaw + (fabs(left) < 0.01 ? 0 : CLAMP(left, -most, most)));
        place.pitch += fabs(rise) < 0.01 ? 0 : CLAMP(rise, -most, most);
        diving_face(mover->sim, mover->entity, place.yaw, place.pitch, mover->steer->lean);
    }
    return look_direction(place.yaw, place.pitch);
}

static void wish_for(const Mover *mover, Vec3 wish) {
    const Motion *motion = motion_of(mover->sim->entities, mover->entity);
    if (mover->steer->keeps == KEEPS_BED && vec3_length(wish) > 0)
        wish.y = motion && motion->bumped ? BED_SPEED : -BED_SPEED;
    if (motion || vec3_length(wish) > 0)
        motion_add(mover->sim->entities, mover->entity)->wish = wish;
}

// A corner of a way is not its end, so it plans on at once.
static void arrive(const Mover *mover) {
    Course *course = mover->course;
    if (course->arrived || course->stuck || follows((SteerMode)course->mode))
        return;
    course->arrived = course->mode != STEER_GO || course->direct;
    course->review = mover->sim->state.tick + (course->arrived ? TICKS_PER_THOUGHT + 1 : 1);
}

// It goes straight for its goal however it faces, so that it never swings wide into rock, but
// slowly until it has turned.
static Vec3 swim_on(const Mover *mover, const Vec3 *watched) {
    Vec3 way = way_to(mover, mover->course->goal);
    double distance = vec3_length(way);
    bool there = distance < AT_GOAL + swimmer_of(mover).size.x / 4 * mover->course->direct;
    Vec3 ahead = turn_to(mover, watched ? way_to(mover, *watched) : there ? vec3(0, 0, 0) : way);
    if (there || (watched && distance < SHORTEST_LEG)) {
        arrive(mover);
        return vec3(0, 0, 0);
    }
    double speed = MIN(mover->steer->speed, distance * TICKS_PER_SECOND / 4);
    return vec3_scale(way,
                      speed / distance * (watched ? 1 : MAX(vec3_dot(way, ahead) / distance, 0.3)));
}

void diving_step(const Mover *mover, int32_t *budget) {
    SteerMode mode = (SteerMode)mover->course->mode;
    EntityRef target = mode == STEER_GO ? (EntityRef){0} : senses_target(mover->sim, mover->entity);
    Vec3 about = target.slot ? level_with(mover, target) : mover->steer->spot;
    if (mode == STEER_WATCH || mode == STEER_DIVE) {
        Vec3 ahead = turn_to(mover, target.slot ? way_to(mover, about) : vec3(0, 0, 0));
        wish_for(mover, vec3_scale(ahead, mode == STEER_DIVE ? mover->steer->speed : 0));
        return;
    }
    if (mover->sim->state.tick >= mover->course->review)
        plan(mover, about, budget);
    if (mode == STEER_SEEK && mover->course->direct)
        mover->course->goal = about;
    wish_for(mover, swim_on(mover, mode == STEER_KEEP ? &about : NULL));
}
