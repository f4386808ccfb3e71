// Each of these submits only the steps and requests that a player's client would.
#include "console/verbs.h"

#include "base/os.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/vehicles/dashboard.h"
#include "rules/vehicles/gear.h"
#include "rules/vehicles/upkeep.h"
#include "sim/machine.h"
#include "sim/worlds.h"

#include <inttypes.h>

// It has arrived within this many blocks, and below this speed.
#define NEAR_ENOUGH 0.75
#define SLOW_ENOUGH 2.0
// It heads for a point at this many blocks a second for each block that is left.
#define CLOSING_RATE 1.6
#define THROTTLE_GAIN 2.0
// It gives up after this long without coming any nearer.
enum { PATIENCE_TICKS = 5 * TICKS_PER_SECOND, LIVE_SECONDS = 10 };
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

#define SECONDS_FIELD(X, S) X(S, REAL, seconds, "How long to try", RANGE(0, 3600))
#define AIM_FIELDS(X, S) WHO_FIELDS(X, S) X(S, INT3, cell, "Where", ANYWHERE)
#define DRIVE_FIELDS(X, S) AIM_FIELDS(X, S) SECONDS_FIELD(X, S)
#define TAGGED_FIELDS(X, S) WHO_FIELDS(X, S) X(S, NAME, tag, "Of what", .kind = KIND_TAG)
#define CHASE_FIELDS(X, S) TAGGED_FIELDS(X, S) SECONDS_FIELD(X, S)
#define THRUST_FIELDS(X, S)                            \
    WHO_FIELDS(X, S)                                   \
    X(S, INT, ticks, "For how long", RANGE(1, 100000)) \
    X(S, REAL, forward, "How hard", RANGE(-1, 1))      \
    X(S, REAL, right, "How hard", RANGE(-1, 1))        \
    X(S, INT, rise, "Up or down", RANGE(-1, 1))
#define BOARD_FIELDS(X, S) WHO_FIELDS(X, S) X(S, ENTITY, craft, "What they board", PLAIN)
#define NEWCOMER_FIELDS(X, S) X(S, SLICE, name, "What they are called", PLAIN)
ARGUMENTS(BoardArgument, board_argument, BOARD_FIELDS, .craft = 0);
ARGUMENTS(NewcomerArgument, newcomer_argument, NEWCOMER_FIELDS, .name = {"", 0});
ARGUMENTS(AimArgument, aim_argument, AIM_FIELDS, .entity = 0);
ARGUMENTS(DriveArgument, drive_argument, DRIVE_FIELDS, .seconds = 60);
ARGUMENTS(TaggedArgument, tagged_argument, TAGGED_FIELDS, .tag = 0);
ARGUMENTS(ChaseArgument, chase_argument, CHASE_FIELDS, .seconds = 60);
ARGUMENTS(ThrustArgument, thrust_argument, THRUST_FIELDS, .forward = 1);

// Someone aboard, in whichever world they are.
typedef struct {
    Sim *sim;
    EntityRef person, craft;
} Sailor;

static bool find_sailor(const Console *console, EntityId id, Sailor *sailor, Error *error) {
    Sim *holder = worlds_holding(console->sim, id);
    sailor->sim = holder ? holder : console->sim;
    if (!sim_require(sailor->sim, id, &sailor->person, error))
        return false;
    sailor->craft = vehicles_of(sailor->sim, sailor->person);
    return vehicle_of(sailor->sim->entities, sailor->craft) ||
           error_set(error, "entity %" PRIu64 " is not aboard a craft", id);
}

static bool check_time(const Console *console, double seconds, Error *error) {
    return !console->live || seconds <= LIVE_SECONDS ||
           error_set(error, "while a game is running, give it at most %d seconds", LIVE_SECONDS);
}

static bool find_pilot(const Console *console, EntityId id, double seconds, Sailor *sailor,
                       Error *error) {
    return check_time(console, seconds, error) && find_sailor(console, id, sailor, error) &&
           (vehicles_pilot(sailor->sim, sailor->craft).id == id ||
            error_set(error, "entity %" PRIu64 " is not the pilot", id));
}

static Vec3 middle_of(const Sailor *sailor) {
    return sim_middle(sailor->sim, sailor->craft);
}

static void add_state(const Console *console, EntityId person, Json *result) {
    Sailor sailor;
    if (!find_sailor(console, person, &sailor, &(Error){""}))
        return;
    const Health *health = health_of(sailor.sim->entities, sailor.craft);
    Dashboard dashboard = dashboard_read(sailor.sim, sailor.craft);
    json_object_object_add(result, "cell", json_int3(vec3_cell(middle_of(&sailor))));
    json_add_count(result, "craft", sailor.craft.id);
    json_add_int(result, "hull", health ? (int64_t)ceil(health->limit - health->damage) : 0);
    json_add_int(result, "battery", dashboard.charge);
    json_add_int(result, "air", dashboard.breath);
    json_add_int(result, "torpedoes", dashboard.loaded);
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
        double cost = vec3_distance(middle_of(sailor), gear_target_point(sim, each.entity));
        cost += cost < least && gear_sees(sim, sailor->craft, each.entity) ? 0 : FIRING_RANGE;
        nearest = cost < least ? each.entity : nearest;
        least = MIN(least, cost);
    }
    return nearest;
}

static bool require_tagged(const Sailor *sailor, NameId tag, EntityRef *found, Error *error) {
    *found = nearest_tagged(sailor, tag);
    return found->slot || error_set(error, "nothing here has the tag %s",
                                    content_name(sailor->sim->content, KIND_TAG, tag));
}

static Walk standing_by(const Sailor *sailor) {
    const Place *place = place_of(sailor->sim->entities, sailor->person);
    return (Walk){.entity = sailor->person.id, .yaw = place->yaw, .pitch = place->pitch};
}

static Walk facing(const Sailor *sailor, Vec3 way) {
    Walk walk = standing_by(sailor);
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
    Vec3 from = middle_of(sailor), velocity = motion ? motion->velocity : vec3(0, 0, 0);
    double distance = MAX(vec3_distance(from, point), 0.001);
    Vec3 wanted = vec3_scale(vec3_sub(point, from), MIN(CLOSING_RATE, most / distance));
    Vec3 thrust = vec3_add(vec3_sub(wanted, currents_at(sailor->sim, from)),
                           vec3_scale(vec3_sub(wanted, velocity), THROTTLE_GAIN));
    return vec3_scale(thrust, 1 / MAX(most, sqrt(vec3_dot(thrust, thrust))));
}

// It backs to brake, so that it ends facing the way that it came.
static Walk making_for(const Sailor *sailor, Vec3 point) {
    Vec3 thrust = thrust_towards(sailor, point);
    double sign = vec3_dot(thrust, vec3_sub(point, middle_of(sailor))) < 0 ? -1 : 1;
    Walk walk = facing(sailor, vec3_scale(thrust, sign));
    walk.forward = sign * MIN(sqrt(vec3_dot(thrust, thrust)), 1);
    return walk;
}

// The same while it looks another way.
static Walk sidling_to(const Sailor *sailor, Vec3 point, Vec3 way) {
    Vec3 thrust = thrust_towards(sailor, point);
    Walk walk = facing(sailor, way);
    Vec3 level = yaw_direction(walk.yaw), ahead = look_direction(walk.yaw, walk.pitch);
    walk.forward = CLAMP(vec3_dot(thrust, ahead), -1, 1);
    walk.right = CLAMP(thrust.z * level.x - thrust.x * level.z, -1, 1);
    double up = thrust.y - ahead.y * walk.forward;
    walk.rise = (up > 0.3) - (up < -0.3);
    return walk;
}

typedef enum { LEG_FAILED, LEG_GOES_ON, LEG_ELSEWHERE } LegEnd;

// One step and one tick, after which they may have been taken out of the craft or the world.
static LegEnd sail(Sailor *sailor, Walk walk, Error *error) {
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
    Vec3 middle = middle_of(sailor);
    return error_set(error, "%s, at %.1f %.1f %.1f", why, middle.x, middle.y, middle.z);
}

static bool has_arrived(const Sailor *sailor, Vec3 point) {
    const Motion *motion = motion_of(sailor->sim->entities, sailor->craft);
    Vec3 flow = currents_at(sailor->sim, middle_of(sailor));
    return vec3_distance(middle_of(sailor), point) < NEAR_ENOUGH &&
           (!motion || vec3_dot(flow, flow) > 0 ||
            vec3_dot(motion->velocity, motion->velocity) < SLOW_ENOUGH * SLOW_ENOUGH);
}

static bool operate_as(const Sailor *sailor, Operation kind, EntityId target, Json *result,
                       Error *error) {
    Walk look = standing_by(sailor);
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

// To a point; or with a `prize`, until that can be grabbed.
static bool drive(Sailor *sailor, Vec3 point, EntityId prize, double seconds, Json *result,
                  Error *error) {
    for (Progress progress = {.nearest = INFINITY};;) {
        EntityRef wanted = sim_find(sailor->sim, prize);
        if (prize && (!wanted.slot || !wanted.slot->space_handle))
            return fall_short(sailor, "it is no longer there", error);
        point = prize ? gear_target_point(sailor->sim, wanted) : point;
        if (prize ? operate_as(sailor, OPERATE_GRAB, prize, result, error)
                  : has_arrived(sailor, point))
            return true;
        if (!goes_on(&progress, vec3_distance(middle_of(sailor), point), seconds)) {
            Error why = prize ? *error : (Error){"it did not arrive"};
            return fall_short(sailor, why.message, error);
        }
        LegEnd end = sail(sailor, making_for(sailor, point), error);
        if (end != LEG_GOES_ON)
            return end == LEG_ELSEWHERE;
    }
}

// They jump at what stops them.
static bool walk_to(Sim *sim, EntityId id, Vec3 point, double seconds, Error *error) {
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

static ANSWER(answer_drive) {
    const DriveArgument *order = arguments;
    Sailor sailor;
    Sim *sim = worlds_holding(console->sim, order->entity);
    if (sim && !vehicles_of(sim, sim_find(sim, order->entity)).slot)
        return check_time(console, order->seconds, error) &&
               walk_to(sim, order->entity, cell_foot(order->cell), order->seconds, error);
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              drive(&sailor, cell_middle(order->cell), 0, order->seconds, result, error);
    add_state(console, order->entity, result);
    return ok;
}

static ANSWER(answer_fetch) {
    const ChaseArgument *order = arguments;
    Sailor sailor;
    EntityRef prize;
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              require_tagged(&sailor, order->tag, &prize, error) &&
              drive(&sailor, vec3(0, 0, 0), prize.id, order->seconds, result, error);
    add_state(console, order->entity, result);
    return ok;
}

// A little further round a point. `side` is 1 or -1, and turns at what is in the way.
static Vec3 station_round(const Sailor *sailor, Vec3 point, int *side) {
    Vec3 from = middle_of(sailor), out = yaw_direction(direction_yaw(vec3_sub(from, point)));
    Vec3 across = vec3(-out.z * *side, 0, out.x * *side);
    if (grid_solid(sailor->sim->grid, vec3_cell(vec3_add(from, vec3_scale(across, 3)))))
        *side = -*side;
    point.y += sailor->sim->state.tick / WEAVE_TICKS % 2 ? DUEL_CREST : DUEL_TROUGH;
    return vec3_add(point, vec3_add(vec3_scale(out, DUEL_RANGE), vec3_scale(across, DUEL_STRIDE)));
}

// With a side it circles, and with 0 it keeps its station.
static bool attack(Sailor *sailor, EntityId id, const ChaseArgument *order, int side,
                   Error *error) {
    Sim *sim = sailor->sim;
    Vec3 station = middle_of(sailor);
    for (int32_t tick = 0;; tick++) {
        EntityRef quarry = sim_find(sim, id);
        if (!quarry.slot || health_dead(sim, quarry) || !machine_has_tag(sim, quarry, order->tag))
            return true;
        if (tick >= order->seconds * TICKS_PER_SECOND)
            return fall_short(sailor, "it is still alive", error);
        Vec3 point = gear_target_point(sim, quarry);
        double distance = vec3_distance(middle_of(sailor), point);
        bool seen = quarry.slot->space_handle && gear_sees(sim, sailor->craft, quarry);
        if (side)
            station = station_round(sailor, point, &side);
        else if (seen && distance > STANDOFF)
            station = vec3_mix(point, middle_of(sailor), STANDOFF / distance);
        LegEnd end =
            sail(sailor, sidling_to(sailor, station, gear_lead(sim, sailor->craft, quarry)), error);
        if (end != LEG_GOES_ON)
            return end == LEG_ELSEWHERE;
        if (seen && distance < FIRING_RANGE && !upkeep_of(sim->entities, sailor->craft)->fire_wait)
            operate_as(sailor, OPERATE_FIRE, 0, NULL, &(Error){""});
    }
}

static bool chase(Console *console, const ChaseArgument *order, int side, Json *result,
                  Error *error) {
    Sailor sailor;
    EntityRef quarry;
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              require_tagged(&sailor, order->tag, &quarry, error) &&
              attack(&sailor, quarry.id, order, side, error);
    add_state(console, order->entity, result);
    return ok;
}

static ANSWER(answer_attack) {
    return chase(console, arguments, 0, result, error);
}

static ANSWER(answer_duel) {
    return chase(console, arguments, 1, result, error);
}

static ANSWER(answer_thrust) {
    const ThrustArgument *order = arguments;
    Sailor sailor;
    if (!find_pilot(console, order->entity, order->ticks * TICK_SECONDS, &sailor, error))
        return false;
    Walk walk = standing_by(&sailor);
    walk.forward = order->forward;
    walk.right = order->right;
    walk.rise = order->rise;
    LegEnd end = LEG_GOES_ON;
    for (int32_t tick = 0; end == LEG_GOES_ON && tick < order->ticks; tick++)
        end = sail(&sailor, walk, error);
    add_state(console, order->entity, result);
    return end != LEG_FAILED;
}

static ANSWER(answer_dash) {
    Sailor sailor;
    if (!find_pilot(console, ((const WhoArgument *)arguments)->entity, 0, &sailor, error))
        return false;
    if (helm_of(sailor.sim->entities, sailor.craft)->dash <= 0)
        return error_set(error, vehicles_rating(sailor.sim, sailor.craft).dash > 0
                                    ? "The dash is not ready yet"
                                    : "No dash is fitted");
    Walk walk = standing_by(&sailor);
    walk.run = true;
    return sail(&sailor, walk, error) != LEG_FAILED;
}

static ANSWER(answer_aim) {
    const AimArgument *order = arguments;
    Sailor sailor;
    return find_sailor(console, order->entity, &sailor, error) &&
           sail(&sailor, facing(&sailor, vec3_sub(cell_middle(order->cell), middle_of(&sailor))),
                error) != LEG_FAILED;
}

static ANSWER(answer_fire) {
    const TaggedArgument *order = arguments;
    Sailor sailor;
    EntityRef quarry = {0};
    EntityId torpedo = 0;
    if (!find_sailor(console, order->entity, &sailor, error) ||
        (order->tag && !require_tagged(&sailor, order->tag, &quarry, error)))
        return false;
    Walk look = quarry.slot ? facing(&sailor, gear_lead(sailor.sim, sailor.craft, quarry))
                            : standing_by(&sailor);
    if (!submit_operate(sailor.sim, (Operate){look.entity, OPERATE_FIRE, look.yaw, look.pitch, 0},
                        &torpedo, error))
        return false;
    json_add_count(result, "entity", torpedo);
    add_state(console, order->entity, result);
    return true;
}

static ANSWER(answer_grab) {
    const TaggedArgument *order = arguments;
    Sailor sailor;
    EntityRef prize = {0};
    return find_sailor(console, order->entity, &sailor, error) &&
           (!order->tag || require_tagged(&sailor, order->tag, &prize, error)) &&
           operate_as(&sailor, OPERATE_GRAB, prize.id, result, error);
}

static ANSWER(answer_launch) {
    const TaggedArgument *order = arguments;
    Sailor sailor;
    if (!find_sailor(console, order->entity, &sailor, error))
        return false;
    EntityId tender = 0;
    for (int32_t slot = 0; !tender && slot < FIRST_SEAT; slot++) {
        EntityRef item = items_in_slot(sailor.sim, sailor.craft.id, slot);
        if (vehicle_of(sailor.sim->entities, item) && machine_has_tag(sailor.sim, item, order->tag))
            tender = item.id;
    }
    return operate_as(&sailor, OPERATE_LAUNCH, tender, result, error);
}

#define PLAIN_OPERATION(name, kind)                                                              \
    static ANSWER(name) {                                                                        \
        Sailor sailor;                                                                           \
        return find_sailor(console, ((const WhoArgument *)arguments)->entity, &sailor, error) && \
               operate_as(&sailor, kind, 0, result, error);                                      \
    }
PLAIN_OPERATION(answer_shield, OPERATE_SHIELD)
PLAIN_OPERATION(answer_drill, OPERATE_DRILL)
PLAIN_OPERATION(answer_dock, OPERATE_DOCK)
PLAIN_OPERATION(answer_disembark, OPERATE_LEAVE)
PLAIN_OPERATION(answer_yield, OPERATE_YIELD)

static ANSWER(answer_dashboard) {
    EntityId person = ((const WhoArgument *)arguments)->entity;
    Sailor sailor;
    if (!find_sailor(console, person, &sailor, error))
        return false;
    add_state(console, person, result);
    Vec3 position = place_of(sailor.sim->entities, sailor.craft)->position;
    json_add_int(result, "depth", (int64_t)piloting_depth(sailor.sim, position));
    json_add_int(result, "crush_depth",
                 (int64_t)vehicles_rating(sailor.sim, sailor.craft).crush_depth);
    return true;
}

static ANSWER(answer_board) {
    const BoardArgument *order = arguments;
    Sim *holder = worlds_holding(console->sim, order->entity),
        *sim = holder ? holder : console->sim;
    EntityRef craft;
    if (!sim_require(sim, order->craft, &craft, error))
        return false;
    if (!vehicles_has_seat(sim, craft))
        return error_set(error, "it has no seat free");
    return submit_order(
        sim, (Order){order->entity, ORDER_ACT, craft.id, .event = aim_use_event(sim)}, NULL, error);
}

// The tick is for the rules to receive them, as with a craft in a submerged world.
static ANSWER(answer_join) {
    Slice name = ((const NewcomerArgument *)arguments)->name;
    char *key = string_format("console:%.*s", SLICE_PRINT(name));
    Sim *sim = players_world(console->sim, slice_of(key));
    EntityId person = 0;
    bool ok = submit_join(sim, (Join){slice_of(key), name}, &person, error);
    free(key);
    if (!ok)
        return false;
    sim_tick(sim);
    json_add_count(result, "entity", person);
    add_state(console, person, result);
    return true;
}

#define CHASE(answerer) \
    &chase_argument_fields, .optional = 1, .outside_world = true, .answer = (answerer)

const Verb vehicle_verbs[] = {
    {"join", "NAME", "Bring in a player with no client, or back again", &newcomer_argument_fields,
     .outside_world = true, .answer = answer_join},
    {"board", "E CRAFT", "Have a person board a craft that is in reach", &board_argument_fields,
     .answer = answer_board},
    {"drive", "E X Y Z [SECONDS]", "Have someone steer or walk straight to a cell, as time passes",
     &drive_argument_fields, .optional = 1, .outside_world = true, .answer = answer_drive},
    {"thrust", "E TICKS [FORWARD RIGHT RISE]", "Have them hold those keys", &thrust_argument_fields,
     .optional = 3, .outside_world = true, .answer = answer_thrust},
    {"fetch", "E TAG [SECONDS]", "Have them steer straight to the nearest, and grab it",
     CHASE(answer_fetch)},
    {"attack", "E TAG [SECONDS]", "Have them face and fire at the nearest until it is dead",
     CHASE(answer_attack)},
    {"dash", "E", "Have them dash where they look", &who_argument_fields, .outside_world = true,
     .answer = answer_dash},
    {"aim", "E X Y Z", "Have someone aboard a craft look at a cell", &aim_argument_fields,
     .outside_world = true, .answer = answer_aim},
    {"fire", "E [TAG]", "Have them fire a torpedo where they look, or at the nearest",
     &tagged_argument_fields, .optional = 1, .answer = answer_fire},
    {"duel", "E TAG [SECONDS]", "Have them attack while they circle it", CHASE(answer_duel)},
    {"grab", "E [TAG]", "Have them work the grabber or the tow line", &tagged_argument_fields,
     .optional = 1, .answer = answer_grab},
    {"shield", "E", "Have them raise the shield", &who_argument_fields, .answer = answer_shield},
    {"drill", "E", "Have them switch the drill", &who_argument_fields, .answer = answer_drill},
    {"launch", "E TAG", "Have them take a mini-sub out", &tagged_argument_fields,
     .answer = answer_launch},
    {"dock", "E", "Have them bring it back in", &who_argument_fields, .answer = answer_dock},
    {"disembark", "E", "Have them climb out", &who_argument_fields, .answer = answer_disembark},
    {"yield", "E", "Have a pilot change seats with the gunner", &who_argument_fields,
     .answer = answer_yield},
    {"dashboard", "E", "The state of the craft that they are in", &who_argument_fields,
     .answer = answer_dashboard},
    {0},
};
