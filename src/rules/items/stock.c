#include "rules/items/stock.h"

static int32_t amount_in(const Sim *sim, EntityRef entity, NameId archetype,
                         const NameList *modifiers) {
    const Item *item = item_of(sim->entities, entity);
    return item && entity.slot->archetype == archetype &&
                   name_lists_match(&item->modifiers, modifiers)
               ? item->amount
               : 0;
}

int32_t stock_count(const Sim *sim, EntityRef holder, NameId archetype, const NameList *modifiers) {
    const Container *container = container_of(sim->entities, holder);
    int32_t count = 0;
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        count += amount_in(sim, item, archetype, modifiers) +
                 stock_count(sim, item, archetype, modifiers);
    }
    return count;
}

// From the last slot back, so that what is in the hand goes last.
static int32_t spend(Sim *sim, EntityRef holder, NameId archetype, const NameList *modifiers,
                     int32_t left) {
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = container ? container->slots : 0; left && slot--;) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        left = spend(sim, item, archetype, modifiers, left);
        int32_t there = amount_in(sim, item, archetype, modifiers), taken = MIN(left, there);
        if (taken)
            items_use_up(sim, item, taken);
        left -= taken;
    }
    return left;
}

void stock_spend(Sim *sim, EntityRef holder, NameId archetype, const NameList *modifiers,
                 int32_t amount) {
    spend(sim, holder, archetype, modifiers, amount);
}
