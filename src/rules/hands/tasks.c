#include "rules/hands/tasks.h"

#include "rules/building/building.h"
#include "rules/health/plight.h"
#include "rules/staff/blame.h"
#include "sim/events.h"
#include "sim/machine.h"

// The server sees a player a few steps behind where they see themselves.
#define REACH_SLACK 0.6
// Moving further than this gives up the work.
#define WORK_RADIUS 0.7

DEFINE_FIELDS(Work, work, WORK_FIELDS, .began = 0);

Vec3 hands_eye(const Sim *sim, EntityRef person) {
    return sim_eye_over(sim, place_of(sim->entities, person)->position);
}

static bool reaches(const Sim *sim, EntityRef person, Box box, EntityId target, Error *error) {
    if (!person.slot->space_handle)
        return error_set(error, "You are shut in");
    Reach reach =
        aim_reach(sim, hands_eye(sim, person), box, target, sim->kind->reach + REACH_SLACK);
    return reach == REACH_CLEAR ||
           error_set(error,
                     reach == REACH_TOO_FAR ? "That is too far away" : "Something is in the way");
}

bool hands_require_able(const Sim *sim, EntityRef person, Error *error) {
    if (health_is_able(sim, person))
        return true;
    Plight plight = plight_read(sim, person);
    return error_set(error, "%s",
                     health_dead(sim, person) ? "You are dead"
                     : plight.unconscious     ? "You are unconscious"
                     : plight.stunned         ? "You are stunned"
                     : plight.lying           ? "You are lying down"
                                              : "You are handcuffed");
}

// Even the helpless can try what their own machine offers them, or to get out of a locker.
bool hands_reach(const Sim *sim, EntityRef person, EntityRef target, Error *error) {
    const Inside *inside = inside_of(sim->entities, person);
    if (target.slot && (target.id == person.id || (inside && inside->holder == target.id &&
                                                   health_is_conscious(sim, person))))
        return true;
    if (!hands_require_able(sim, person, error))
        return false;
    if (!target.slot || !target.slot->space_handle)
        return error_set(error, "It is no longer there");
    return reaches(sim, person, aim_box(sim, target), target.id, error);
}

static const Task *act_task(const Sim *sim, EntityRef person, const Order *order, Error *error) {
    EntityRef target = sim_find(sim, order->target);
    if (!hands_reach(sim, person, target, error))
        return NULL;
    const Rule *rule = machine_rule(sim, target, order->event, person);
    if (!rule || !rule->task.label.bytes[0] || (rule->task.tool && !person.slot->space_handle)) {
        error_write(error, "That cannot be done now");
        return NULL;
    }
    return &rule->task;
}

static const Task *build_task(const Sim *sim, EntityRef person, const Order *order, Error *error) {
    const Step *step = &sim->content->steps[order->step];
    Site site = {order->cell, (Face)order->face};
    if (!hands_require_able(sim, person, error) ||
        !reaches(sim, person, building_box(&step->change, site), 0, error))
        return NULL;
    const char *obstacle = order->step && building_applies(sim, &step->change, site)
                               ? building_obstacle(sim, &step->change, site)
                               : "That cannot be done there";
    if (obstacle)
        error_write(error, "%s", obstacle);
    return obstacle ? NULL : &step->task;
}

// NULL unless everything that the order needs is so at this moment.
static const Task *possible_task(const Sim *sim, EntityRef person, const Order *order,
                                 Error *error) {
    const Task *task =
        (order->kind == ORDER_ACT ? act_task : build_task)(sim, person, order, error);
    if (!task || !task->tool)
        return task;
    if (!hands_require_able(sim, person, error))
        return NULL;
    EntityRef held = hands_held(sim, person);
    const Item *item = item_of(sim->entities, held);
    const char *tool = content_name(sim->content, KIND_TAG, task->tool);
    if (!item || !archetype_has_tag(&sim->content->archetypes[held.slot->archetype], task->tool))
        error_write(error, "You need this in your hand: %s", tool);
    else if (item->amount < task->takes)
        error_write(error, "That takes %d %s, and you hold %d", task->takes, tool, item->amount);
    else
        return task;
    return NULL;
}

static Vec3 site_of(const Sim *sim, const Order *order) {
    const Place *place =
        place_of(sim->entities, sim_find(sim, order->kind == ORDER_ACT ? order->target : 0));
    return vec3_add(place ? place->position : cell_foot(order->cell), vec3(0, 0.5, 0));
}

// Everyone opens doors all day.
static void note_use(Sim *sim, EntityRef target, const Task *task) {
    if (task->tool || task->work > 0 || !leaves_of(sim->entities, target))
        blame_note(sim, (BlameNote){NOTE_USED, target, .text = task->label.bytes});
}

static void complete(Sim *sim, EntityRef person, const Order *order, const Task *task) {
    // Taken last, since a rule's conditions may be about what is held.
    EntityId held = hands_held(sim, person).id;
    blame_begin(sim, person.id);
    if (order->kind == ORDER_ACT) {
        note_use(sim, sim_find(sim, order->target), task);
        machine_send(sim, sim_find(sim, order->target), order->event, person.id);
    } else {
        building_do(sim, &sim->content->steps[order->step].change,
                    (Site){order->cell, (Face)order->face}, place_of(sim->entities, person)->yaw);
        sim_sound(sim, task->sound, site_of(sim, order));
        if (task->gives)
            items_family.give(sim, task, person, site_of(sim, order));
    }
    EntityRef spent = sim_find(sim, held);
    if (task->takes && item_of(sim->entities, spent)) {
        blame_note(sim,
                   (BlameNote){NOTE_STOCK, .item = spent.slot->archetype, .amount = -task->takes});
        items_use_up(sim, spent, task->takes);
    }
    blame_end(sim);
}

bool tasks_begin(Sim *sim, EntityRef person, const Order *order, Error *error) {
    const Task *task = possible_task(sim, person, order, error);
    if (!task)
        return false;
    work_drop(sim->entities, person);
    hands_gesture(sim, person, GESTURE_USE);
    double seconds = task->work * plight_delay(sim, person) / hands_pace(sim, person, task);
    uint64_t ticks = (uint64_t)(seconds * TICKS_PER_SECOND + 0.5);
    if (!ticks) {
        complete(sim, person, order, task);
        return true;
    }
    *work_add(sim->entities, person) = (Work){task->label,
                                              sim->state.tick,
                                              sim->state.tick + ticks,
                                              place_of(sim->entities, person)->position,
                                              hands_held(sim, person).id,
                                              order->kind == ORDER_ACT ? order->target : 0,
                                              order->event,
                                              order->step,
                                              order->cell,
                                              order->face};
    sim_sound(sim, task->noise, site_of(sim, order));
    return true;
}

// Returns false, saying why, if the work cannot go on.
static bool work_on(Sim *sim, EntityRef person, Work work, Error *error) {
    if (vec3_distance(work.spot, place_of(sim->entities, person)->position) > WORK_RADIUS)
        return error_set(error, "You walked away from the work");
    if (hands_held(sim, person).id != work.tool)
        return error_set(error, "You put the tool away");
    bool done = sim->state.tick >= work.ends;
    if (!done && (sim->state.tick - work.began) % TICKS_PER_SECOND)
        return true;
    Order order = {person.id,        work.target ? ORDER_ACT : ORDER_BUILD,
                   work.target,      work.event,
                   work.step,        work.cell,
                   .face = work.face};
    const Task *task = possible_task(sim, person, &order, error);
    // Another rule may have taken the event over, such as a refusal.
    if (task && strcmp(task->label.bytes, work.label.bytes) != 0)
        return error_set(error, "That cannot be done now");
    if (task && done) {
        work_drop(sim->entities, person);
        complete(sim, person, &order, task);
    } else if (task) {
        sim_sound(sim, task->noise, site_of(sim, &order));
    }
    return task != NULL;
}

void tasks_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &work_fields); cursor_next(&each);) {
        Error error;
        if (work_on(sim, each.entity, *work_of(sim->entities, each.entity), &error))
            continue;
        work_drop(sim->entities, each.entity);
        sim_emit(sim, &refused_fields, &(Refused){each.entity.id, slice_of(error.message)});
    }
}
