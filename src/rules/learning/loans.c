#include "rules/learning/loans.h"

#include "rules/air/ducts.h"
#include "rules/items/items.h"
#include "sim/machine.h"
#include "sim/worlds.h"

DEFINE_FIELDS(Loan, loan, LOAN_FIELDS, .pupil = 0);

bool loans_carries(const Sim *sim, EntityRef holder, NameId tag) {
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        if (item.slot && (machine_has_tag(sim, item, tag) || loans_carries(sim, item, tag)))
            return true;
    }
    return false;
}

static int32_t count_carried(const Sim *sim, EntityRef holder, NameId archetype) {
    const Container *container = container_of(sim->entities, holder);
    int32_t count = 0;
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        const Item *own = item_of(sim->entities, item);
        if (own)
            count += item.slot->archetype == archetype ? own->amount
                                                       : count_carried(sim, item, archetype);
    }
    return count;
}

// Those that are listed, or those that are not.
static void recall(Sim *any, EntityId pupil, const NameList *list, bool listed) {
    VEC_EACH (world, worlds_of(any)) {
        Entities *entities = (*world)->entities;
        for (Cursor each = entities_with(entities, &loan_fields); cursor_next(&each);) {
            if (loan_of(entities, each.entity)->pupil != pupil ||
                name_list_has(list, each.entity.slot->archetype) != listed)
                continue;
            gas_holder_drop(entities, each.entity); // its gas goes back with it
            sim_remove(*world, each.entity.id);
        }
    }
}

void loans_recall(Sim *any, EntityId pupil, const NameList *kept) {
    recall(any, pupil, kept, false);
}

static int32_t times_listed(const NameList *list, NameId archetype) {
    int32_t times = 0;
    for (uint32_t i = 0; i < list->count; i++)
        times += list->items[i] == archetype;
    return times;
}

void loans_renew(Sim *sim, EntityId pupil, EntityRef person, const NameList *items) {
    for (uint32_t i = 0; i < items->count; i++) {
        NameId archetype = items->items[i];
        const Item *kind = items_defaults(sim, archetype);
        if (!kind)
            continue;
        int32_t times = times_listed(items, archetype), amount = MIN(times, kind->stack);
        if (count_carried(sim, person, archetype) >= amount ||
            items_room(sim, person, archetype, kind->modifiers) < amount)
            continue;
        recall(sim, pupil, &(NameList){1, {archetype}}, true);
        Vec3 position = items_position(sim, person);
        EntityRef item = sim_spawn(sim, archetype, (Place){.position = position}, NULL);
        item_edit(sim->entities, item)->amount = amount;
        loan_add(sim->entities, item)->pupil = pupil;
        if (!items_stow(sim, item, person, &(Error){""}))
            sim_remove(sim, item.id);
    }
}
