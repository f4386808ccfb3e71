#include "rules/hands/holding.h"

typedef struct {
    EntityRef first, most;
    int32_t largest, count;
} Found;

static void look_in(const Sim *sim, EntityRef holder, NameId tag, Found *found) {
    const Container *container = container_of(sim->entities, holder);
    for (int32_t slot = 0; container && slot < container->slots; slot++) {
        EntityRef entity = items_in_slot(sim, holder.id, slot);
        const Item *item = item_of(sim->entities, entity);
        if (!item)
            continue;
        if (archetype_has_tag(&sim->content->archetypes[entity.slot->archetype], tag))
            *found = (Found){found->count ? found->first : entity,
                             item->amount > found->largest ? entity : found->most,
                             MAX(found->largest, item->amount), found->count + item->amount};
        look_in(sim, entity, tag, found);
    }
}

static Found find(const Sim *sim, EntityId holder, NameId tag) {
    Found found = {0};
    look_in(sim, sim_find(sim, holder), tag, &found);
    return found;
}

EntityRef holding_find(const Sim *sim, EntityId holder, NameId tag) {
    return find(sim, holder, tag).first;
}

EntityRef holding_find_most(const Sim *sim, EntityId holder, NameId tag) {
    return find(sim, holder, tag).most;
}

int32_t holding_count(const Sim *sim, EntityId holder, NameId tag) {
    return find(sim, holder, tag).count;
}

// The one that it is in, or an empty one, or one whose item it can trade places with.
static int32_t hotbar_slot_for(const Sim *sim, EntityId person, EntityRef item) {
    int32_t empty = -1, traded = 0;
    for (int32_t slot = 0; slot < HOTBAR_SLOTS; slot++) {
        EntityRef there = items_in_slot(sim, person, slot);
        if (there.id == item.id)
            return slot;
        empty = empty < 0 && !there.slot ? slot : empty;
        traded = items_within(sim, item, there.id) ? traded : slot;
    }
    return empty < 0 ? traded : empty;
}

bool holding_take_up(Sim *sim, EntityRef person, EntityRef item, Error *error) {
    if (hands_held(sim, person).id == item.id)
        return true;
    int32_t slot = hotbar_slot_for(sim, person.id, item);
    return submit_order(sim,
                        (Order){person.id, ORDER_MOVE, item.id, .holder = person.id, .slot = slot},
                        NULL, error) &&
           submit_order(sim, (Order){person.id, ORDER_SELECT, .slot = slot}, NULL, error);
}
