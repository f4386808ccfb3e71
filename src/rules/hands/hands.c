#include "rules/hands/tasks.h"

#include "rules/carpentry/carpentry.h"
#include "rules/hands/terminals.h"
#include "rules/health/appetite.h"
#include "rules/health/blows.h"
#include "rules/staff/blame.h"
#include "rules/vehicles/upkeep.h"
#include "rules/waypoints/waypoints.h"
#include "sim/machine.h"

#include <inttypes.h>

// Blocks a second.
#define DROP_SPEED 1.8
#define THROW_SPEED 9.0
#define KICK_SPEED 5.0
// However fast someone clicks, they can do harm only this often.
enum { TICKS_PER_BLOW = 8 };

const char *const gesture_names[] = {"none", "use", "swing", "kick", NULL};
const char *const order_names[] = {"take", "act",   "build", "eat",  "drink", "select", "move",
                                   "drop", "throw", "swing", "kick", "mark",  "put",    NULL};

DEFINE_FIELDS(Hands, hands, HANDS_FIELDS, .selected = 0);

EntityRef hands_held(const Sim *sim, EntityRef person) {
    const Hands *hands = hands_of(sim->entities, person);
    EntityRef held = hands ? items_in_slot(sim, person.id, hands->selected) : (EntityRef){0};
    return held.slot ? held : (EntityRef){0};
}

void hands_refresh(Sim *sim, EntityRef person) {
    const Hands *hands = hands_of(sim->entities, person);
    EntityRef held = hands_held(sim, person);
    NameId archetype = held.slot ? held.slot->archetype : 0;
    const Look *look = look_of(sim->entities, held);
    NameId picture = look ? look->sprite : 0;
    if (!hands || (hands->held == archetype && hands->picture == picture))
        return;
    hands_edit(sim->entities, person)->held = archetype;
    hands_edit(sim->entities, person)->picture = picture;
}

void hands_gesture(Sim *sim, EntityRef person, Gesture gesture) {
    Hands *hands = hands_add(sim->entities, person);
    hands->gesture = gesture;
    hands->gesture_tick = sim->state.tick;
}

double hands_pace(const Sim *sim, EntityRef person, const Task *task) {
    const Hands *hands = hands_of(sim->entities, person);
    NameId helper = task->helped_by ? task->helped_by : task->tool;
    const Tool *tool =
        hands && helper && archetype_has_tag(&sim->content->archetypes[hands->held], helper)
            ? archetype_component(sim->content, hands->held, &tool_fields)
            : NULL;
    return tool ? tool->speed : 1;
}

static bool drink(Sim *sim, EntityRef person, Int3 cell, Error *error) {
    if (!person.slot->space_handle ||
        vec3_distance(hands_eye(sim, person), cell_middle(cell)) > AIM_HEIGHT + 1 ||
        !grid_liquid(sim->grid, cell))
        return error_set(error, "There is nothing to drink there");
    return appetite_drink(sim, person, error);
}

static bool take(Sim *sim, EntityRef person, EntityRef item, Error *error) {
    if (!hands_reach(sim, person, item, error))
        return false;
    if (!item_of(sim->entities, item))
        return error_set(error, "That cannot be carried");
    if (entity_has(sim->entities, item, &crewed_fields))
        return error_set(error, "Somebody is in it");
    if (!items_stow(sim, item, person, error))
        return false;
    hands_gesture(sim, person, GESTURE_USE);
    sim_sound_named(sim, "item/take", hands_eye(sim, person));
    return true;
}

static bool require_carried(const Sim *sim, EntityRef person, EntityRef item, Error *error) {
    return (item_of(sim->entities, item) && items_within(sim, item, person.id)) ||
           error_set(error, "You are not carrying that");
}

static bool move(Sim *sim, EntityRef person, const Order *order, Error *error) {
    EntityRef item = sim_find(sim, order->target), holder = sim_find(sim, order->holder);
    return require_carried(sim, person, item, error) &&
           (items_within(sim, holder, person.id) ||
            error_set(error, "You are not carrying that")) &&
           items_move(sim, item, order->amount, holder, order->slot, error);
}

// It starts within the person's own body, which is known to be clear of every wall.
static bool let_fly(Sim *sim, EntityRef person, const Order *order, Error *error) {
    EntityRef item = order->target ? sim_find(sim, order->target) : hands_held(sim, person);
    if (!item.slot && !order->target)
        return error_set(error, "Your hand is empty");
    if (!require_carried(sim, person, item, error))
        return false;
    if (!person.slot->space_handle)
        return error_set(error, "You are shut in");
    bool hard = order->kind == ORDER_THROW;
    const Place *place = place_of(sim->entities, person);
    Vec3 from = vec3_add(place->position, vec3(0, sim->kind->eye * 0.75, 0));
    Vec3 velocity = vec3_scale(look_direction(place->yaw, hard ? place->pitch : 0),
                               hard ? THROW_SPEED : DROP_SPEED);
    velocity.y += 1;
    items_release(sim, items_split(sim, item, order->amount), from, velocity);
    hands_gesture(sim, person, hard ? GESTURE_SWING : GESTURE_USE);
    sim_sound_named(sim, hard ? "item/throw" : "item/drop", from);
    return true;
}

bool hands_find_spot(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction, Vec3 *spot) {
    double length = carpentry_sight(sim, person.id, eye, direction, sim->kind->reach);
    // A hair short, so that the side of a block is not taken for its top.
    *spot = vec3_add(eye, vec3_scale(direction, length - COLLIDE_SKIN));
    return carpentry_has_footing(sim, *spot) && !grid_liquid(sim->grid, vec3_cell(*spot));
}

static bool put_down(Sim *sim, EntityRef person, Error *error) {
    EntityRef held = hands_held(sim, person);
    Place place = *place_of(sim->entities, person);
    if (!held.slot)
        return error_set(error, "Your hand is empty");
    if (!person.slot->space_handle ||
        !hands_find_spot(sim, person, hands_eye(sim, person),
                         look_direction(place.yaw, place.pitch), &place.position))
        return error_set(error, "It cannot stand there");
    EntityRef one = items_split(sim, held, 1);
    place_edit(sim->entities, one)->yaw = yaw_normal(place.yaw + 180);
    items_place(sim, one, place.position);
    hands_gesture(sim, person, GESTURE_USE);
    sim_sound_named(sim, "item/drop", place.position);
    return true;
}

// A blow that misses is still a blow.
static void strike(Sim *sim, EntityRef person, EntityRef target, bool kicks) {
    const Hands *hands = hands_of(sim->entities, person);
    if (hands->gesture >= GESTURE_SWING && sim->state.tick < hands->gesture_tick + TICKS_PER_BLOW &&
        vulnerable_of(sim->entities, target))
        return;
    hands_gesture(sim, person, kicks ? GESTURE_KICK : GESTURE_SWING);
    bool lands = target.id != person.id && hands_reach(sim, person, target, &(Error){""});
    sim_sound_named(sim, kicks && lands ? "kick" : "swing", hands_eye(sim, person));
    if (!lands)
        return;
    if (kicks && item_of(sim->entities, target)) {
        Vec3 velocity =
            vec3_scale(look_direction(place_of(sim->entities, person)->yaw, 25), KICK_SPEED);
        items_release(sim, target, place_of(sim->entities, target)->position, velocity);
    }
    blame_begin(sim, person.id);
    machine_tell_by(sim, target, kicks ? "kick" : "hit", person.id);
    blows_land(sim, sim_find(sim, person.id), sim_find(sim, target.id), kicks);
    blame_end(sim);
}

static bool mark(Sim *sim, EntityRef person, const Order *order, Error *error) {
    EntityRef target = sim_find(sim, order->target);
    if (!hands_reach(sim, person, target, error) ||
        !waypoint_mark(sim, target, order->name, (Waypoint){order->color, order->beacon, true},
                       error))
        return false;
    hands_gesture(sim, person, GESTURE_USE);
    return true;
}

static bool apply_order(Sim *sim, const Order *order, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, order->entity, &person, error))
        return false;
    if (!hands_of(sim->entities, person))
        return error_set(error, "entity %" PRIu64 " has no hands", person.id);
    if (order->kind != ORDER_ACT && !hands_require_able(sim, person, error))
        return false;
    *result = order->target;
    switch ((OrderKind)order->kind) {
    case ORDER_TAKE:
        return take(sim, person, sim_find(sim, order->target), error);
    case ORDER_ACT:
    case ORDER_BUILD:
        return tasks_begin(sim, person, order, error);
    case ORDER_EAT:
        return appetite_eat(sim, person, hands_held(sim, person), error);
    case ORDER_DRINK:
        return drink(sim, person, order->cell, error);
    case ORDER_SELECT:
        if (order->slot >= HOTBAR_SLOTS)
            return error_set(error, "Only the first %d slots can be held", HOTBAR_SLOTS);
        hands_edit(sim->entities, person)->selected = order->slot;
        hands_refresh(sim, person);
        return true;
    case ORDER_MOVE:
        return move(sim, person, order, error);
    case ORDER_DROP:
    case ORDER_THROW:
        return let_fly(sim, person, order, error);
    case ORDER_PUT:
        return put_down(sim, person, error);
    case ORDER_MARK:
        return mark(sim, person, order, error);
    case ORDER_SWING:
    case ORDER_KICK:
        strike(sim, person, sim_find(sim, order->target), order->kind == ORDER_KICK);
    }
    return true;
}
DEFINE_COMMAND(Order, order, ORDER_FIELDS, .entity = 0);

static bool is_holding(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity;
    const Hands *hands = hands_of(sim->entities, actor);
    return hands && hands->held;
}

const Family hands_family = {
    .components = (const FieldTable *const[]){&hands_fields, &work_fields, &terminal_fields, NULL},
    .news = (const FieldTable *const[]){&opened_fields, NULL},
    .actions = (const ActionType[]){{"panel", terminals_open}, {0}},
    .requests = (const CommandType *const[]){&order_command, NULL},
    .conditions = (const ConditionType[]){{"holding", is_holding, false}, {0}},
    .step = tasks_step,
};
