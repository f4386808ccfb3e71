#include "rules/triggers/triggers.h"

#include "sim/machine.h"
#include "sim/piloting.h"

DEFINE_FIELDS(Trigger, trigger, TRIGGER_FIELDS, .size = {{1, 2, 1}}, .players_only = true);

// Whoever a walker counts as, or 0.
static EntityId visitor_of(const Sim *sim, const Trigger *trigger, EntityRef walker) {
    const Helm *helm = helm_of(sim->entities, walker);
    EntityId who = helm && helm->pilot ? helm->pilot : walker.id;
    bool counts = trigger->tag
                      ? machine_has_tag(sim, walker, trigger->tag)
                      : !trigger->players_only || player_of(sim->entities, sim_find(sim, who));
    return counts ? who : 0;
}

// The one with the lowest number, since the order of a search depends on history.
static EntityId first_within(const Sim *sim, EntityRef entity, const Trigger *trigger) {
    Box box = trigger_box(trigger, place_of(sim->entities, entity));
    SpaceSearch search = space_near(&sim->space, box);
    EntityId first = 0;
    for (const Occupant *other; (other = space_next(&search));) {
        if (!other->walker || other->id == entity.id || !box_meets(other->box, box))
            continue;
        EntityId who = visitor_of(sim, trigger, sim_find(sim, other->id));
        first = who && (!first || who < first) ? who : first;
    }
    return first;
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &trigger_fields); cursor_next(&each);) {
        const Trigger *trigger = trigger_of(sim->entities, each.entity);
        EntityId visitor = first_within(sim, each.entity, trigger);
        if (trigger->occupied == (visitor != 0))
            continue;
        trigger_edit(sim->entities, each.entity)->occupied = visitor != 0;
        machine_tell_by(sim, each.entity, visitor ? "enter" : "leave", visitor);
    }
}

const Family triggers_family = {
    .components = (const FieldTable *const[]){&trigger_fields, NULL},
    .step = step,
};
