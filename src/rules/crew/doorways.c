#include "rules/crew/doorways.h"

#include "rules/crew/mind.h"
#include "rules/hands/holding.h"
#include "rules/ladders/ladders.h"
#include "sim/machine.h"

const Rule *doorways_offer(const Sim *sim, EntityRef person, EntityRef thing, NameId event) {
    const Rule *rule = event ? machine_rule(sim, thing, event, person) : NULL;
    if (!rule || !rule->task.label.bytes[0] || rule->effect.refuse.bytes[0])
        return NULL;
    const Item *tool =
        rule->task.tool ? item_of(sim->entities, holding_find_most(sim, person.id, rule->task.tool))
                        : NULL;
    return !rule->task.tool || (tool && tool->amount >= rule->task.takes) ? rule : NULL;
}

const Rule *doorways_opener(const Sim *sim, EntityRef person, EntityRef door) {
    const Rule *rule = doorways_offer(sim, person, door, sim->crew->use);
    // One that only signals calls for something else to happen.
    return rule && rule->to ? rule : doorways_offer(sim, person, door, sim->crew->pry);
}

static bool lets_through(const Sim *sim, const Wayfarer *who, EntityRef door, bool solid) {
    if (who->masterly && reader_of(sim->entities, door))
        return true;
    bool open = !solid || leaves_of(sim->entities, door)->open;
    if (!items_admit(sim, door, who->person))
        return who->sneaking && (open || doorways_opener(sim, who->person, door));
    // One with timed rules to come is still moving, or has just refused someone else.
    return open || doorways_opener(sim, who->person, door) ||
           (timer_of(sim->entities, door) && !machine_rule(sim, door, sim->crew->use, who->person));
}

bool doorways_let_through(const Sim *sim, const Wayfarer *who, Box box) {
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));) {
        if (other->walker || !box_meets(other->box, box))
            continue;
        EntityRef door = sim_find(sim, other->id);
        if (leaves_of(sim->entities, door) && !lets_through(sim, who, door, other->solid))
            return false;
    }
    return true;
}

EntityRef doorways_ladder(const Sim *sim, Int3 cell) {
    return sim_first_in(sim, cell, &ladder_fields, 0);
}
