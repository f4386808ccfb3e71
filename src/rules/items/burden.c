#include "rules/items/burden.h"

DEFINE_FIELDS(Burden, burden, BURDEN_FIELDS, .most = 1);

// The person that it is, or that it is in. Its slot is NULL if there is none.
static EntityRef bearer_of(const Sim *sim, EntityRef holder) {
    while (holder.slot && !entity_has(sim->entities, holder, &person_fields)) {
        const Inside *inside = inside_of(sim->entities, holder);
        holder = sim_find(sim, inside ? inside->holder : 0);
    }
    return holder;
}

// With the entity itself.
static int32_t count_in(const Sim *sim, EntityRef entity, NameId archetype) {
    const Item *item = item_of(sim->entities, entity);
    const Container *container = container_of(sim->entities, entity);
    int32_t count = item && entity.slot->archetype == archetype ? item->amount : 0;
    for (int32_t slot = 0; container && slot < container->slots; slot++)
        count += count_in(sim, items_in_slot(sim, entity.id, slot), archetype);
    return count;
}

int32_t burden_room(const Sim *sim, EntityRef holder, NameId archetype) {
    const Burden *burden = archetype_component(sim->content, archetype, &burden_fields);
    EntityRef bearer = burden ? bearer_of(sim, holder) : (EntityRef){0};
    if (!bearer.slot)
        return INT32_MAX;
    int32_t room = burden->most - count_in(sim, bearer, archetype);
    return MAX(room, 0);
}

// `part` is the load, or something in it.
static bool can_bear(const Sim *sim, EntityRef bearer, EntityRef load, EntityRef part,
                     Error *error) {
    const Burden *burden = burden_of(sim->entities, part);
    NameId archetype = burden ? part.slot->archetype : 0;
    if (burden && count_in(sim, load, archetype) > burden_room(sim, bearer, archetype))
        return error_set(error, "You can carry no more than %d of these: %s", burden->most,
                         sim->content->archetypes[archetype].title.bytes);
    const Container *container = container_of(sim->entities, part);
    for (int32_t slot = 0; container && slot < container->slots; slot++)
        if (!can_bear(sim, bearer, load, items_in_slot(sim, part.id, slot), error))
            return false;
    return true;
}

bool burden_allows(const Sim *sim, EntityRef holder, EntityRef item, Error *error) {
    EntityRef bearer = bearer_of(sim, holder);
    return !bearer.slot || items_within(sim, item, bearer.id) ||
           can_bear(sim, bearer, item, item, error);
}
