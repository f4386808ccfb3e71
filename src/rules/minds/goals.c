// Where each way of steering makes for.
#include "rules/minds/steer.h"

#include "base/random.h"
#include "rules/minds/senses.h"
#include "rules/minds/spots.h"

// In blocks: how far ahead on a circle it aims, and the least that is worth going.
#define CIRCLE_LEAD 4.0
#define SHORTEST_LEG 1.0
// A swimmer goes this much deeper than a wet spot at most, so that it can be seen and caught.
#define DEEPEST_DIP 0.6
// Nothing is gained by looking along a longer line than a search could follow.
#define LONGEST_WAY 64.0
// How far it looks up and down for the ground: on foot or in water, and in the air.
enum { LEVEL_REACH = 3, FLYING_REACH = 48 };
enum { PERCH_TRIES = 12, SHORE_TRIES = 200 };
// A search that has found no way is not made again for this long.
enum { BAFFLED_TICKS = 45 };

// The degrees by which it tries turning aside, when the way is shut.
static const double swerves[] = {0, 40, -40, 80, -80, 120, -120};

Tread goals_tread(const Mover *mover) {
    const Sim *sim = mover->sim;
    const Body *body = body_of(sim->entities, mover->entity);
    return (Tread){sim, senses_target(sim, mover->entity).id,
                   body ? body->size : vec3(0.1, 0.1, 0.1),
                   mover->medium == AFLOAT || mover->steer->keeps != KEEPS_LAND,
                   walker_of(sim->entities, mover->entity)->collides};
}

// What floats sets out from the surface.
static Vec3 foothold(const Mover *mover) {
    Vec3 foot = mover->position;
    if (mover->medium == AFLOAT)
        foot.y = floor(sim_body_box(mover->sim, mover->entity).max.y / 2 + foot.y / 2) + 1;
    return foot;
}

static Vec3 level_from(Vec3 from, Vec3 to) {
    return vec3(to.x - from.x, 0, to.z - from.z);
}

// It is its own heading if the two are one above the other.
static Vec3 heading_from(const Mover *mover, Vec3 from, Vec3 to) {
    Vec3 way = level_from(from, to);
    return vec3_length(way) > 0 ? vec3_scale(way, 1 / vec3_length(way))
                                : yaw_direction(place_of(mover->sim->entities, mover->entity)->yaw);
}

static double surface_near(const Mover *mover, Vec3 point) {
    Niche spot;
    return spot_near(mover->sim, vec3_cell(point), FLYING_REACH, &spot)
               ? ceil(spot.position.y)
               : point.y - mover->steer->height;
}

static Vec3 swim_towards(const Mover *mover, Vec3 point) {
    const Grid *grid = mover->sim->grid;
    Vec3 end = mover->position, way = heading_from(mover, end, point);
    // It stops a block short of the bank.
    for (int32_t left = floor_to_int(vec3_length(level_from(end, point)));
         left && grid_liquid(grid, vec3_cell(vec3_add(end, vec3_scale(way, 2)))) &&
         grid_liquid(grid, vec3_cell(vec3_add(end, way)));
         left--)
        end = vec3_add(end, way);
    Niche spot;
    if (spot_near(mover->sim, vec3_cell(end), LEVEL_REACH, &spot) && spot.wet) {
        spot.position.y -= random_real(&mover->sim->state.random) * DEEPEST_DIP;
        end.y = grid_liquid(grid, vec3_cell(spot.position)) ? spot.position.y : end.y;
    }
    return end;
}

// As far as it can go straight towards a point.
static Vec3 go_towards(const Mover *mover, Vec3 point) {
    if (mover->medium == SWIMMING)
        return swim_towards(mover, point);
    if (mover->medium == FLYING) {
        point.y = mover->position.y;
        double there = surface_near(mover, point), here = surface_near(mover, mover->position);
        point.y = MAX(there, here) + mover->steer->height;
        return point;
    }
    Tread tread = goals_tread(mover);
    path_line(&tread, foothold(mover), point, &point);
    return point;
}

static Vec3 somewhere_near(const Mover *mover, Vec3 centre) {
    Random *random = &mover->sim->state.random;
    Vec3 way = yaw_direction(360 * random_real(random));
    return vec3_add(centre,
                    vec3_scale(way, mover->steer->range * (0.4 + 0.6 * random_real(random))));
}

// Cells are summed, since that comes out the same in any order.
static Vec3 middle_of_herd(const Mover *mover) {
    Neighbours kin = senses_kin(mover->sim, mover->entity);
    Int3 own = vec3_cell(mover->position), sum = int3(0, 0, 0);
    double count = 1;
    for (EntityRef other; (other = neighbours_next(&kin)).slot; count++)
        sum = int3_add(sum, int3_sub(sim_cell(mover->sim, other), own));
    return vec3_add(mover->position, vec3_scale(vec3_of(sum), 1 / count));
}

// Straight away if it can, and otherwise whichever way ends furthest off.
static Vec3 away_from(const Mover *mover, Vec3 threat) {
    Vec3 away = heading_from(mover, threat, mover->position), best = mover->position;
    for (size_t i = 0; i < COUNT_OF(swerves); i++) {
        Vec3 way = vec3_facing(yaw_direction(swerves[i]), away),
             end =
                 go_towards(mover, vec3_add(mover->position, vec3_scale(way, mover->steer->range)));
        if (vec3_length(level_from(threat, end)) > vec3_length(level_from(threat, best)))
            best = end;
        if (vec3_length(level_from(mover->position, best)) > 0.7 * mover->steer->range)
            break;
    }
    return best;
}

// Half of all creatures go round each way.
static Vec3 round_about(const Mover *mover, Vec3 centre) {
    double radius = mover->steer->range, lead = MIN(CIRCLE_LEAD / radius / RADIANS_PER_DEGREE, 60);
    Vec3 out = vec3_facing(yaw_direction(mover->entity.id % 2 ? lead : -lead),
                           heading_from(mover, centre, mover->position));
    Vec3 way = level_from(mover->position, vec3_add(centre, vec3_scale(out, radius)));
    double share = MIN(1, 2 * CIRCLE_LEAD / MAX(vec3_length(way), SHORTEST_LEG));
    Vec3 end = mover->position;
    for (size_t i = 0;
         i < COUNT_OF(swerves) && vec3_length(level_from(mover->position, end)) < SHORTEST_LEG; i++)
        end = go_towards(mover, vec3_add(mover->position, vec3_facing(vec3_scale(way, share),
                                                                      yaw_direction(swerves[i]))));
    return end;
}

// The nearest, on a spiral that is stretched to fill its range.
static bool find_wet_or_dry(const Mover *mover, bool wet, Vec3 *goal) {
    double spacing = MAX(mover->steer->range / vec3_length(spot_spiral(SHORE_TRIES)), 1);
    for (int32_t i = 1; i < SHORE_TRIES; i++) {
        Vec3 offset = vec3_scale(spot_spiral(i), spacing);
        Niche spot;
        if (vec3_length(offset) > mover->steer->range)
            break;
        if (spot_near(mover->sim, vec3_cell(vec3_add(mover->position, offset)),
                      mover->medium == FLYING ? FLYING_REACH : LEVEL_REACH, &spot) &&
            spot.wet == wet) {
            *goal = spot.position;
            return true;
        }
    }
    return false;
}

static bool find_perch(const Mover *mover, Vec3 *goal) {
    for (int32_t i = 0; i < PERCH_TRIES; i++) {
        Niche spot;
        if (spot_near(mover->sim, vec3_cell(somewhere_near(mover, mover->position)), FLYING_REACH,
                      &spot) &&
            !spot.wet && spot_has_room(mover->sim, spot.position, vec3(1, 2, 1)) &&
            !senses_threat(mover->sim, mover->entity, spot.position)) {
            *goal = spot.position;
            return true;
        }
    }
    return false;
}

// Returns false if it must wait for its turn to search.
static bool find_way(const Mover *mover, Vec3 point, int32_t *budget) {
    Course *course = mover->course;
    Tread tread = goals_tread(mover);
    Vec3 end, from = foothold(mover), way = level_from(from, point);
    double share = MIN(1, LONGEST_WAY / MAX(vec3_length(way), SHORTEST_LEG));
    point = vec3_mix(from, point, share);
    bool direct = mover->medium >= SWIMMING ||
                  (path_line(&tread, from, point, &end) && fabs(end.y - point.y) < 2);
    if (!direct && *budget <= 0)
        return false;
    course->direct = direct;
    course->goal = point;
    course->stuck = !direct && !path_search(&tread, from, point, budget, &course->goal);
    return true;
}

// Returns whether it is going anywhere.
static bool choose_goal(const Mover *mover, SteerMode mode, Vec3 about, Vec3 *goal) {
    switch (mode) {
    case STEER_WANDER:
    case STEER_HERD:
        *goal = go_towards(mover, somewhere_near(mover, mode == STEER_HERD ? middle_of_herd(mover)
                                                                           : mover->position));
        break;
    case STEER_ROAM:
        *goal = go_towards(mover, somewhere_near(mover, mover->steer->spot));
        break;
    case STEER_KEEP:
        *goal = go_towards(mover,
                           vec3_add(about, vec3_scale(heading_from(mover, about, mover->position),
                                                      mover->steer->range)));
        break;
    case STEER_FLEE:
        *goal = away_from(mover, about);
        break;
    case STEER_CIRCLE:
        *goal = round_about(mover, about);
        break;
    case STEER_WATER:
    case STEER_SHORE:
        return find_wet_or_dry(mover, mode == STEER_WATER, goal);
    default:
        return find_perch(mover, goal);
    }
    return vec3_length(level_from(mover->position, *goal)) >= SHORTEST_LEG / 2;
}

// Time enough to get there, unless what it is about may move first.
static uint64_t ticks_to_review(const Mover *mover, SteerMode mode, bool follows) {
    const Course *course = mover->course;
    double seconds =
        1 + 3 * vec3_distance(mover->position, course->goal) / MAX(mover->steer->speed, 0.5);
    if (course->stuck)
        return mode == STEER_SEEK || mode == STEER_GO ? BAFFLED_TICKS : 2 * TICKS_PER_THOUGHT;
    return follows ? 3 * TICKS_PER_THOUGHT : (uint64_t)(seconds * TICKS_PER_SECOND);
}

void goals_plan(const Mover *mover, int32_t *budget) {
    const Sim *sim = mover->sim;
    Course *course = mover->course;
    SteerMode mode = (SteerMode)mover->steer->mode;
    EntityRef target = mode == STEER_GO ? (EntityRef){0} : senses_target(sim, mover->entity);
    Vec3 about = target.slot ? place_of(sim->entities, target)->position : mover->steer->spot;
    bool pursues = mode == STEER_SEEK || mode == STEER_DIVE;
    course->arrived = course->direct = false;
    if (mode == STEER_WATCH || (pursues && !target.slot)) {
        course->goal = mover->position;
        course->direct = mode == STEER_WATCH;
        course->review = sim->state.tick + TICKS_PER_SECOND;
        return;
    }
    if (mode == STEER_DIVE) {
        course->goal = about;
        course->direct = true;
    } else if (mode == STEER_SEEK || mode == STEER_GO) {
        if (!find_way(mover, about, budget)) {
            course->review = sim->state.tick + 2;
            return;
        }
        course->direct &= mode == STEER_SEEK;
    } else {
        bool strayed = mover->medium == AFLOAT && mover->steer->keeps == KEEPS_LAND &&
                       mode != STEER_WATER && find_wet_or_dry(mover, false, &course->goal);
        course->stuck = !strayed && !choose_goal(mover, mode, about, &course->goal);
        course->goal = course->stuck ? mover->position : course->goal;
    }
    course->review =
        sim->state.tick + ticks_to_review(mover, mode,
                                          pursues || mode == STEER_FLEE || mode == STEER_CIRCLE ||
                                              mode == STEER_KEEP);
}
