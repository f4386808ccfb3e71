// The verbs for people in craft.
#include "console/verbs.h"

#include "console/autopilot.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/vehicles/dashboard.h"
#include "rules/vehicles/upkeep.h"
#include "sim/machine.h"
#include "sim/worlds.h"

#include <inttypes.h>

enum { LIVE_SECONDS = 10 };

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

static void add_state(const Console *console, EntityId person, Json *result) {
    Sailor sailor;
    if (!find_sailor(console, person, &sailor, &(Error){""}))
        return;
    const Health *health = health_of(sailor.sim->entities, sailor.craft);
    Dashboard dashboard = dashboard_read(sailor.sim, sailor.craft);
    json_object_object_add(result, "cell", json_int3(vec3_cell(autopilot_middle(&sailor))));
    json_add_count(result, "craft", sailor.craft.id);
    json_add_int(result, "hull", health ? (int64_t)ceil(health->limit - health->damage) : 0);
    json_add_int(result, "battery", dashboard.charge);
    json_add_int(result, "air", dashboard.breath);
    json_add_int(result, "torpedoes", dashboard.loaded);
}

static ANSWER(answer_drive) {
    const DriveArgument *order = arguments;
    Sailor sailor;
    Sim *sim = worlds_holding(console->sim, order->entity);
    if (sim && !vehicles_of(sim, sim_find(sim, order->entity)).slot)
        return check_time(console, order->seconds, error) &&
               autopilot_walk(sim, order->entity, cell_foot(order->cell), order->seconds, error);
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              autopilot_drive(&sailor, cell_middle(order->cell), 0, order->seconds, result, error);
    add_state(console, order->entity, result);
    return ok;
}

static ANSWER(answer_fetch) {
    const ChaseArgument *order = arguments;
    Sailor sailor;
    EntityRef prize;
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              autopilot_find(&sailor, order->tag, &prize, error) &&
              autopilot_drive(&sailor, vec3(0, 0, 0), prize.id, order->seconds, result, error);
    add_state(console, order->entity, result);
    return ok;
}

static bool chase(Console *console, const ChaseArgument *order, int side, Json *result,
                  Error *error) {
    Sailor sailor;
    EntityRef quarry;
    bool ok = find_pilot(console, order->entity, order->seconds, &sailor, error) &&
              autopilot_find(&sailor, order->tag, &quarry, error) &&
              autopilot_attack(&sailor, quarry.id, order->tag, order->seconds, side, error);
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
    Walk walk = autopilot_standing_by(&sailor);
    walk.forward = order->forward;
    walk.right = order->right;
    walk.rise = order->rise;
    LegEnd end = LEG_GOES_ON;
    for (int32_t tick = 0; end == LEG_GOES_ON && tick < order->ticks; tick++)
        end = autopilot_sail(&sailor, walk, error);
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
    Walk walk = autopilot_standing_by(&sailor);
    walk.run = true;
    return autopilot_sail(&sailor, walk, error) != LEG_FAILED;
}

static ANSWER(answer_aim) {
    const AimArgument *order = arguments;
    Sailor sailor;
    return find_sailor(console, order->entity, &sailor, error) &&
           autopilot_sail(&sailor,
                          autopilot_facing(&sailor, vec3_sub(cell_middle(order->cell),
                                                             autopilot_middle(&sailor))),
                          error) != LEG_FAILED;
}

static ANSWER(answer_fire) {
    const TaggedArgument *order = arguments;
    Sailor sailor;
    EntityRef quarry = {0};
    EntityId torpedo = 0;
    if (!find_sailor(console, order->entity, &sailor, error) ||
        (order->tag && !autopilot_find(&sailor, order->tag, &quarry, error)))
        return false;
    Walk look = quarry.slot ? autopilot_facing(&sailor, gear_lead(sailor.sim, sailor.craft, quarry))
                            : autopilot_standing_by(&sailor);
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
           (!order->tag || autopilot_find(&sailor, order->tag, &prize, error)) &&
           autopilot_operate(&sailor, OPERATE_GRAB, prize.id, result, error);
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
    return autopilot_operate(&sailor, OPERATE_LAUNCH, tender, result, error);
}

#define PLAIN_OPERATION(name, kind)                                                              \
    static ANSWER(name) {                                                                        \
        Sailor sailor;                                                                           \
        return find_sailor(console, ((const WhoArgument *)arguments)->entity, &sailor, error) && \
               autopilot_operate(&sailor, kind, 0, result, error);                               \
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
