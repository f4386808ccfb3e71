#include "rules/building/building.h"
#include "rules/hands/hands.h"
#include "rules/health/appetite.h"
#include "rules/health/injuries.h"
#include "rules/waypoints/waypoints.h"
#include "sim/machine.h"

static bool holds_tool(const Sim *sim, EntityRef person, const Task *task) {
    const Hands *hands = hands_of(sim->entities, person);
    return !task->tool ||
           (hands && archetype_has_tag(&sim->content->archetypes[hands->held], task->tool));
}

static void add(const Sim *sim, EntityRef person, Order order, const Task *task,
                const char *refusal, Offers *offers) {
    if (offers->count == OFFER_LIMIT)
        return;
    order.entity = person.id;
    Offer offer = {
        order, task->label.bytes, refusal && *refusal ? refusal : NULL,
        !task->tool && order.kind != ORDER_EAT && order.kind != ORDER_PUT &&
            hands_pace(sim, person, task) == 1,
        holds_tool(sim, person, task) ? NULL : content_name(sim->content, KIND_TAG, task->tool)};
    // What can be done now comes before what needs another tool.
    size_t at = offers->count++;
    for (; at && !offer.needs && offers->items[at - 1].needs; at--)
        offers->items[at] = offers->items[at - 1];
    offers->items[at] = offer;
}

static void list_for_entity(const Sim *sim, EntityRef person, EntityRef target, Offers *offers) {
    static const Task take = {.label = {"Take"}}, mark = {.label = {"Name and colour"}};
    if (item_of(sim->entities, target))
        add(sim, person, (Order){.kind = ORDER_TAKE, .target = target.id}, &take, NULL, offers);
    // It is offered as it stands, for whoever asks the player to change.
    const Waypoint *waypoint = waypoint_of(sim->entities, target);
    const Label *label = label_of(sim->entities, target);
    if (waypoint && waypoint->editable)
        add(sim, person,
            (Order){.kind = ORDER_MARK,
                    .target = target.id,
                    .name = slice_of(label ? label->name.bytes : ""),
                    .color = waypoint->color,
                    .beacon = waypoint->beacon},
            &mark, NULL, offers);
    const Rule *rules[OFFER_LIMIT];
    size_t count = machine_choices(sim, target, person, rules, OFFER_LIMIT);
    for (size_t i = 0; i < count; i++)
        add(sim, person, (Order){.kind = ORDER_ACT, .target = target.id, .event = rules[i]->event},
            &rules[i]->task, rules[i]->effect.refuse.bytes, offers);
}

// What they can do to themselves with what they hold, or, if they are helpless, with nothing.
static void list_for_self(const Sim *sim, EntityRef person, Offers *offers) {
    const Rule *rules[OFFER_LIMIT];
    size_t count = machine_choices(sim, person, person, rules, OFFER_LIMIT);
    bool able = health_is_able(sim, person);
    for (size_t i = 0; i < count; i++)
        if (able == (rules[i]->task.tool != 0) && holds_tool(sim, person, &rules[i]->task))
            add(sim, person,
                (Order){.kind = ORDER_ACT, .target = person.id, .event = rules[i]->event},
                &rules[i]->task, rules[i]->effect.refuse.bytes, offers);
}

static void list_steps(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction,
                       const RayHit *hit, Offers *offers) {
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_STEP]); id++) {
        const Step *step = &sim->content->steps[id];
        Site site;
        // Building from nothing is possible almost anywhere, so it is offered only with the
        // material.
        if ((!step->change.from && !step->change.cuts && !holds_tool(sim, person, &step->task)) ||
            !building_site(sim, &step->change, eye, direction, hit, &site) ||
            !building_applies(sim, &step->change, site) ||
            aim_reach(sim, eye, building_box(&step->change, site), 0, sim->kind->reach) !=
                REACH_CLEAR)
            continue;
        add(sim, person,
            (Order){.kind = ORDER_BUILD, .step = id, .cell = site.cell, .face = site.face},
            &step->task, building_obstacle(sim, &step->change, site), offers);
    }
}

static void list_drink(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction, const Aim *aim,
                       Offers *offers) {
    static const Task drink = {.label = {"Drink"}};
    enum { LOOKS_PER_BLOCK = 4 };
    if (!appetite_is_thirsty(sim, person) || grid_liquid(sim->grid, vec3_cell(eye)))
        return;
    for (int look = 1; look < LOOKS_PER_BLOCK * MIN(aim->hit.distance, sim->kind->reach); look++) {
        Int3 cell = vec3_cell(vec3_add(eye, vec3_scale(direction, (double)look / LOOKS_PER_BLOCK)));
        if (grid_liquid(sim->grid, cell)) {
            add(sim, person, (Order){.kind = ORDER_DRINK, .cell = cell}, &drink, NULL, offers);
            return;
        }
    }
}

// Only if nothing else can be done with it, so that food can be put into things.
static void list_meal(const Sim *sim, EntityRef person, Offers *offers) {
    static const Task eat = {.label = {"Eat"}}, drink = {.label = {"Drink it"}};
    const Edible *edible =
        archetype_component(sim->content, hands_of(sim->entities, person)->held, &edible_fields);
    for (size_t i = 0; i < offers->count; i++)
        edible = offers->items[i].by_hand || offers->items[i].needs ? edible : NULL;
    if (edible)
        add(sim, person, (Order){.kind = ORDER_EAT}, edible->food >= edible->drink ? &eat : &drink,
            appetite_refusal(sim, person, edible), offers);
}

static void list_furnishing(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction,
                            Offers *offers) {
    static const Task put = {.label = {"Set down"}};
    if (archetype_is(sim->content, hands_of(sim->entities, person)->held, "furnishing") &&
        hands_find_spot(sim, person, eye, direction, &(Vec3){0}))
        add(sim, person, (Order){.kind = ORDER_PUT}, &put, NULL, offers);
}

void offers_list(const Sim *sim, EntityRef person, Vec3 eye, Vec3 direction, const Aim *aim,
                 Offers *offers) {
    offers->count = 0;
    EntityRef target = sim_find(sim, aim->entity);
    if (!hands_of(sim->entities, person))
        return;
    if (!health_is_able(sim, person)) {
        list_for_self(sim, person, offers);
        return;
    }
    if (target.slot && aim_reach(sim, eye, aim->box, target.id, sim->kind->reach) != REACH_TOO_FAR)
        list_for_entity(sim, person, target, offers);
    if (!anatomy_of(sim->entities, target))
        list_for_self(sim, person, offers);
    list_drink(sim, person, eye, direction, aim, offers);
    if (!target.slot)
        list_steps(sim, person, eye, direction, &aim->hit, offers);
    list_furnishing(sim, person, eye, direction, offers);
    list_meal(sim, person, offers);
}
