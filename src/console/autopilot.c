#include "console/autopilot.h"

#include "base/os.h"
#include "rules/health/health.h"
#include "rules/vehicles/upkeep.h"
#include "sim/machine.h"

// It has arrived within this many blocks, and below this speed.
#define NEAR_ENOUGH 0.75
#define SLOW_ENOUGH 2.0
// It heads for a point at this many blocks a second for each block that is left.
#define CLOSING_RATE 1.6
#define THROTTLE_GAIN 2.0
// It gives up after this long without coming any nearer.
enum { PATIENCE_TICKS = 5 * TICKS_PER_SECOND };
// In an attack it comes this near, and holds its fire beyond the second.
#define STANDOFF 12.0
#define FIRING_RANGE 30.0
// In a duel it circles this far off, makes for a point this far round, and weaves between these
// heights.
#define DUEL_RANGE 17.0
#define DUEL_STRIDE 6.0
#define DUEL_CREST 7.0
#define DUEL_TROUGH (-3.0)
enum { WEAVE_TICKS = 5 * TICKS_PER_SECOND / 2 };

Vec3 autopilot_middle(const Sailor *sailor) {
    return sim_middle(sailor->sim, sailor->craft);
}

// Those in sight come first. Its slot is NULL if there is none.
static EntityRef nearest_tagged(const Sailor *sailor, NameId tag) {
    const Sim *sim = sailor->sim;
    EntityRef nearest = {0};
    double least = INFINITY;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        if (!each.entity.slot->space_handle || each.entity.id == sailor->craft.id ||
            !machine_has_tag(sim, each.entity, tag) || health_dead(sim, each.entity))
            continue;
        double cost = vec3_distance(autopilot_middle(sailor), gear_target_point(sim, each.entity));
        cost += cost < least && gear_sees(sim, sailor->craft, each.entity) ? 0 : FIRING_RANGE;
        nearest = cost < least ? each.entity : nearest;
        least = MIN(least, cost);
    }
    return nearest;
}

bool autopilot_find(const Sailor *sailor, NameId tag, EntityRef *found, Error *error) {
    *found = nearest_tagged(sailor, tag);
    return found->slot || error_set(error, "nothing here has the tag %s",
                                    content_name(sailor->sim->content, KIND_TAG, tag));
}

Walk autopilot_standing_by(const Sailor *sailor) {
    const Place *place = place_of(sailor->sim->entities, sailor->person);
    return (Walk){.entity = sailor->person.id, .yaw = place->yaw, .pitch = place->pitch};
}

Walk autopilot_facing(const Sailor *sailor, Vec3 way) {
    Walk walk = autopilot_standing_by(sailor);
    if (way.x != 0 || way.z != 0)
        walk.yaw = direction_yaw(way);
    if (vec3_dot(way, way) > 0)
        walk.pitch = direction_pitch(way);
    return walk;
}

// The thrust, as a share of all, that makes for a point against its momentum and the current.
static Vec3 thrust_towards(const Sailor *sailor, Vec3 point) {
    const Motion *motion = motion_of(sailor->sim->entities, sailor->craft);
    double most = MAX(helm_of(sailor->sim->entities, sailor->craft)->speed, 0.1);
    Vec3 from = autopilot_middle(sailor), velocity = motion ? motion->velocity : vec3(0, 0, 0);
    double distance = MAX(vec3_distance(from, point), 0.001);
    Vec3 wanted = vec3_scale(vec3_sub(point, from), MIN(CLOSING_RATE, most / distance));
    Vec3 thrust = vec3_add(vec3_sub(wanted, currents_at(sailor->sim, from)),
                           vec3_scale(vec3_sub(wanted, velocity), THROTTLE_GAIN));
    return vec3_scale(thrust, 1 / MAX(most, sqrt(vec3_dot(thrust, thrust))));
}

// It backs to brake, so that it ends facing the way that it came.
static Walk making_for(const Sailor *sailor, Vec3 point) {
    Vec3 thrust = thrust_towards(sailor, point);
    double sign = vec3_dot(thrust, vec3_sub(point, autopilot_middle(sailor))) < 0 ? -1 : 1;
    Walk walk = autopilot_facing(sailor, vec3_scale(thrust, sign));
    walk.forward = sign * MIN(sqrt(vec3_dot(thrust, thrust)), 1);
    return walk;
}

// The same while it looks another way.
static Walk sidling_to(const Sailor *sailor, Vec3 point, Vec3 way) {
    Vec3 thrust = thrust_towards(sailor, point);
    Walk walk = autopilot_facing(sailor, way);
    Vec3 level = yaw_direction(walk.yaw), ahead = look_direction(walk.yaw, walk.pitch);
    walk.forward = CLAMP(vec3_dot(thrust, ahead), -1, 1);
    walk.right = CLAMP(thrust.z * level.x - thrust.x * level.z, -1, 1);
    double up = thrust.y - ahead.y * walk.forward;
    walk.rise = (up > 0.3) - (up < -0.3);
    return walk;
}

LegEnd autopilot_sail(Sailor *sailor, Walk walk, Error *error) {
    Sim *sim = sailor->sim;
    if (!submit_walk(sim, walk, NULL, error))
        return LEG_FAILED;
    sim_tick(sim);
    sailor->person = sim_find(sim, walk.entity);
    EntityRef craft = sim_find(sim, sailor->craft.id);
    if (os_stop_asked() || vehicles_wrecked(sim, craft)) {
        error_write(error, os_stop_asked() ? "it was stopped" : "the craft is wrecked");
        return LEG_FAILED;
    }
    return craft.slot && vehicles_of(sim, sailor->person).id == craft.id ? LEG_GOES_ON
                                                                         : LEG_ELSEWHERE;
}

static bool fall_short(const Sailor *sailor, const char *why, Error *error) {
    Vec3 middle = autopilot_middle(sailor);
    return error_set(error, "%s, at %.1f %.1f %.1f", why, middle.x, middle.y, middle.z);
}

static bool has_arrived(const Sailor *sailor, Vec3 point) {
    const Motion *motion = motion_of(sailor->sim->entities, sailor->craft);
    Vec3 flow = currents_at(sailor->sim, autopilot_middle(sailor));
    return vec3_distance(autopilot_middle(sailor), point) < NEAR_ENOUGH &&
           (!motion || vec3_dot(flow, flow) > 0 ||
            vec3_dot(motion->velocity, motion->velocity) < SLOW_ENOUGH * SLOW_ENOUGH);
}

bool autopilot_operate(const Sailor *sailor, Operation kind, EntityId target, Json *result,
                       Error *error) {
    Walk look = autopilot_standing_by(sailor);
    EntityId made = 0;
    if (!submit_operate(sailor->sim, (Operate){look.entity, kind, look.yaw, look.pitch, target},
                        &made, error))
        return false;
    if (made && result)
        json_add_count(result, "entity", made);
    return true;
}

typedef struct {
    double nearest;
    int32_t ticks, idle; // in all, and since it last came nearer
} Progress;

// Counts one more tick.
static bool goes_on(Progress *progress, double distance, double seconds) {
    progress->idle++;
    if (distance < progress->nearest - 0.05)
        *progress = (Progress){distance, progress->ticks, 0};
    return progress->idle <= PATIENCE_TICKS && progress->ticks++ < seconds * TICKS_PER_SECOND;
}

bool autopilot_drive(Sailor *sailor, Vec3 point, EntityId prize, double seconds, Json *result,
                     Error *error) {
    for (Progress progress = {.nearest = INFINITY};;) {
        EntityRef wanted = sim_find(sailor->sim, prize);
        if (prize && (!wanted.slot || !wanted.slot->space_handle))
            return fall_short(sailor, "it is no longer there", error);
        point = prize ? gear_target_point(sailor->sim, wanted) : point;
        if (prize ? autopilot_operate(sailor, OPERATE_GRAB, prize, result, error)
                  : has_arrived(sailor, point))
            return true;
        if (!goes_on(&progress, vec3_distance(autopilot_middle(sailor), point), seconds)) {
            Error why = prize ? *error : (Error){"it did not arrive"};
            return fall_short(sailor, why.message, error);
        }
        LegEnd end = autopilot_sail(sailor, making_for(sailor, point), error);
        if (end != LEG_GOES_ON)
            return end == LEG_ELSEWHERE;
    }
}

bool autopilot_walk(Sim *sim, EntityId id, Vec3 point, double seconds, Error *error) {
    Progress progress = {.nearest = INFINITY};
    for (EntityRef person; (person = sim_find(sim, id)).slot && !vehicles_of(sim, person).slot;) {
        Vec3 at = place_of(sim->entities, person)->position, way = vec3_sub(point, at);
        double level = sqrt(way.x * way.x + way.z * way.z);
        if (level < NEAR_ENOUGH / 2 && fabs(way.y) < 2 * NEAR_ENOUGH)
            break;
        if (!goes_on(&progress, vec3_distance(at, point), seconds) || os_stop_asked())
            return error_set(error, "it did not arrive, at %.1f %.1f %.1f", at.x, at.y, at.z);
        const Motion *motion = motion_of(sim->entities, person);
        Walk walk = {id, .forward = MIN(level, 1), .yaw = level > 0 ? direction_yaw(way) : 0,
                     .rise = motion && motion->bumped};
        if (!submit_walk(sim, walk, NULL, error))
            return false;
        sim_tick(sim);
    }
    return true;
}

// A little further round a point. `side` is 1 or -1, and turns at what is in the way.
static Vec3 station_round(const Sailor *sailor, Vec3 point, int *side) {
    Vec3 from = autopilot_middle(sailor), out = yaw_direction(direction_yaw(vec3_sub(from, point)));
    Vec3 across = vec3(-out.z * *side, 0, out.x * *side);
    if (grid_solid(sailor->sim->grid, vec3_cell(vec3_add(from, vec3_scale(across, 3)))))
        *side = -*side;
    point.y += sailor->sim->state.tick / WEAVE_TICKS % 2 ? DUEL_CREST : DUEL_TROUGH;
    return vec3_add(point, vec3_add(vec3_scale(out, DUEL_RANGE), vec3_scale(across, DUEL_STRIDE)));
}

bool autopilot_attack(Sailor *sailor, EntityId id, NameId tag, double seconds, int side,
                      Error *error) {
    Sim *sim = sailor->sim;
    Vec3 station = autopilot_middle(sailor);
    for (int32_t tick = 0;; tick++) {
        EntityRef quarry = sim_find(sim, id);
        if (!quarry.slot || health_dead(sim, quarry) || !machine_has_tag(sim, quarry, tag))
            return true;
        if (tick >= seconds * TICKS_PER_SECOND)
            return fall_short(sailor, "it is still alive", error);
        Vec3 point = gear_target_point(sim, quarry);
        double distance = vec3_distance(autopilot_middle(sailor), point);
        bool seen = quarry.slot->space_handle && gear_sees(sim, sailor->craft, quarry);
        if (side)
            station = station_round(sailor, point, &side);
        else if (seen && distance > STANDOFF)
            station = vec3_mix(point, autopilot_middle(sailor), STANDOFF / distance);
        LegEnd end = autopilot_sail(
            sailor, sidling_to(sailor, station, gear_lead(sim, sailor->craft, quarry)), error);
        if (end != LEG_GOES_ON)
            return end == LEG_ELSEWHERE;
        if (seen && distance < FIRING_RANGE && !upkeep_of(sim->entities, sailor->craft)->fire_wait)
            autopilot_operate(sailor, OPERATE_FIRE, 0, NULL, &(Error){""});
    }
}
