#include "rules/items/items.h"

#include "rules/attire/attire.h"
#include "rules/hands/hands.h"
#include "rules/items/burden.h"
#include "rules/staff/blame.h"

// A loose item's body, which is small enough to lie on a shelf.
#define LOOSE_SIZE 0.2

const char *const wear_names[] = {"nowhere", "card", "head", "back", "belt", "suit", NULL};

DEFINE_FIELDS(Item, item, ITEM_FIELDS, .amount = 1, .stack = 1);
DEFINE_FIELDS(Container, container, CONTAINER_FIELDS, .slots = 8);

static int32_t slots_of(const Sim *sim, EntityRef holder) {
    const Container *container = container_of(sim->entities, holder);
    return container ? container->slots : 0;
}

static bool is_person(const Sim *sim, EntityRef holder) {
    return hands_of(sim->entities, holder) != NULL;
}

// A person's other slots are for what they wear.
static int32_t plain_slots(const Sim *sim, EntityRef holder) {
    int32_t slots = slots_of(sim, holder);
    return is_person(sim, holder) ? MIN(slots, POCKET_SLOTS) : slots;
}

EntityRef items_in_slot(const Sim *sim, EntityId holder, int32_t slot) {
    return sim_find(sim, table_number(&sim->slots, (Key){holder, (uint64_t)slot}));
}

static EntityRef holder_of(const Sim *sim, EntityRef entity) {
    const Inside *inside = inside_of(sim->entities, entity);
    return sim_find(sim, inside ? inside->holder : 0);
}

EntityRef items_root(const Sim *sim, EntityRef entity) {
    for (EntityRef holder; (holder = holder_of(sim, entity)).slot;)
        entity = holder;
    return entity;
}

Vec3 items_position(const Sim *sim, EntityRef entity) {
    return place_of(sim->entities, items_root(sim, entity))->position;
}

bool items_within(const Sim *sim, EntityRef entity, EntityId holder) {
    while (entity.slot && entity.id != holder)
        entity = holder_of(sim, entity);
    return entity.slot != NULL;
}

static int levels_above(const Sim *sim, EntityRef entity) {
    int levels = 0;
    while ((entity = holder_of(sim, entity)).slot)
        levels++;
    return levels;
}

static int levels_below(const Sim *sim, EntityRef holder) {
    int most = 0;
    for (int32_t slot = 0; slot < slots_of(sim, holder); slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        int levels = item.slot ? 1 + levels_below(sim, item) : 0;
        most = MAX(most, levels);
    }
    return most;
}

void items_take_out(Sim *sim, EntityRef item) {
    const Inside *inside = inside_of(sim->entities, item);
    if (!inside)
        return;
    EntityRef holder = holder_of(sim, item);
    table_remove(&sim->slots, (Key){inside->holder, (uint64_t)inside->slot});
    inside_drop(sim->entities, item);
    hands_refresh(sim, holder);
    attire_refresh(sim, holder);
}

void items_put(Sim *sim, EntityRef item, EntityRef holder, int32_t slot) {
    items_take_out(sim, item);
    *inside_add(sim->entities, item) = (Inside){holder.id, slot};
    motion_drop(sim->entities, item);
    sim_reindex(sim, item);
    hands_refresh(sim, holder);
    attire_refresh(sim, holder);
}

// How many more like `item` the stack can take.
static int32_t room_in_stack(const Sim *sim, EntityRef stack, NameId archetype, const Item *item) {
    const Item *own = item_of(sim->entities, stack);
    bool alike = own && stack.slot->archetype == archetype &&
                 name_lists_match(&own->modifiers, &item->modifiers) &&
                 !label_of(sim->entities, stack) && !container_of(sim->entities, stack);
    return alike ? MAX(own->stack - own->amount, 0) : 0;
}

static int32_t room_for(const Sim *sim, EntityRef stack, EntityRef item) {
    bool plain = stack.id != item.id && !label_of(sim->entities, item);
    return plain ? room_in_stack(sim, stack, item.slot->archetype, item_of(sim->entities, item))
                 : 0;
}

void items_use_up(Sim *sim, EntityRef item, int32_t amount) {
    if (amount >= item_of(sim->entities, item)->amount)
        sim_remove(sim, item.id);
    else
        item_edit(sim->entities, item)->amount -= amount;
}

static void pour(Sim *sim, EntityRef from, EntityRef into, int32_t amount) {
    item_edit(sim->entities, into)->amount += amount;
    items_use_up(sim, from, amount);
}

static EntityRef make_one(Sim *sim, NameId archetype, Item item, Vec3 position) {
    EntityRef made = sim_spawn(sim, archetype, (Place){.position = position}, NULL);
    *item_add(sim->entities, made) = item;
    return made;
}

EntityRef items_split(Sim *sim, EntityRef item, int32_t amount) {
    Item part = *item_of(sim->entities, item);
    if (!amount || amount >= part.amount)
        return item;
    item_edit(sim->entities, item)->amount -= amount;
    part.amount = amount;
    return make_one(sim, item.slot->archetype, part, place_of(sim->entities, item)->position);
}

static bool may_hold(const Sim *sim, EntityRef holder, int32_t slot, EntityRef item, Error *error) {
    const Item *own = item_of(sim->entities, item);
    if (!own || slot < 0 || slot >= slots_of(sim, holder))
        return error_set(error, "That cannot go there");
    if (slot >= plain_slots(sim, holder) && slot != wear_slot(own->wear))
        return error_set(error, "That is not worn there");
    if (items_within(sim, holder, item.id))
        return error_set(error, "It cannot go inside itself");
    if (levels_above(sim, holder) + 1 + levels_below(sim, item) > NESTING_DEPTH_LIMIT)
        return error_set(error, "Containers nest at most %d deep", NESTING_DEPTH_LIMIT);
    return burden_allows(sim, holder, item, error);
}

static bool swap(Sim *sim, EntityRef item, EntityRef other, Error *error) {
    const Inside *inside = inside_of(sim->entities, item);
    if (!inside)
        return error_set(error, "That slot is taken");
    Inside from = *inside, to = *inside_of(sim->entities, other);
    if (!may_hold(sim, sim_find(sim, from.holder), from.slot, other, error))
        return false;
    items_take_out(sim, other);
    items_put(sim, item, sim_find(sim, to.holder), to.slot);
    items_put(sim, other, sim_find(sim, from.holder), from.slot);
    return true;
}

bool items_move(Sim *sim, EntityRef item, int32_t amount, EntityRef holder, int32_t slot,
                Error *error) {
    if (!may_hold(sim, holder, slot, item, error))
        return false;
    int32_t all = item_of(sim->entities, item)->amount;
    amount = amount ? MIN(amount, all) : all;
    EntityRef there = items_in_slot(sim, holder.id, slot);
    int32_t room = room_for(sim, there, item);
    if (!there.slot)
        items_put(sim, items_split(sim, item, amount), holder, slot);
    else if (room)
        pour(sim, item, there, MIN(amount, room));
    else if (there.id != item.id)
        return amount == all ? swap(sim, item, there, error)
                             : error_set(error, "That slot is taken");
    return true;
}

// The hand comes first, or -1 if there is none.
static int32_t empty_slot(const Sim *sim, EntityRef holder) {
    const Hands *hands = hands_of(sim->entities, holder);
    if (hands && hands->selected < plain_slots(sim, holder) &&
        !items_in_slot(sim, holder.id, hands->selected).slot)
        return hands->selected;
    for (int32_t slot = 0; slot < plain_slots(sim, holder); slot++)
        if (!items_in_slot(sim, holder.id, slot).slot)
            return slot;
    return -1;
}

bool items_stow(Sim *sim, EntityRef item, EntityRef holder, Error *error) {
    int32_t empty = empty_slot(sim, holder), room = 0;
    if (!may_hold(sim, holder, MAX(empty, 0), item, error))
        return false;
    for (int32_t slot = 0; slot < plain_slots(sim, holder); slot++)
        room += room_for(sim, items_in_slot(sim, holder.id, slot), item);
    int32_t left = item_of(sim->entities, item)->amount;
    if (empty < 0 && room < left)
        return error_set(error, "There is no room for it");
    for (int32_t slot = 0; left && slot < plain_slots(sim, holder); slot++) {
        EntityRef stack = items_in_slot(sim, holder.id, slot);
        int32_t fits = room_for(sim, stack, item), poured = MIN(fits, left);
        if (poured)
            pour(sim, item, stack, poured);
        left -= poured;
    }
    if (left)
        items_put(sim, item, holder, empty);
    return true;
}

void items_place(Sim *sim, EntityRef item, Vec3 position) {
    items_take_out(sim, item);
    place_edit(sim->entities, item)->position = position;
    sim_reindex(sim, item);
}

void items_release(Sim *sim, EntityRef item, Vec3 position, Vec3 velocity) {
    if (!walker_of(sim->entities, item)) {
        *walker_add(sim->entities, item) = (Walker){.speed = 0, .collides = true};
        *body_add(sim->entities, item) = (Body){.size = vec3(LOOSE_SIZE, LOOSE_SIZE, LOOSE_SIZE)};
    }
    motion_add(sim->entities, item)->velocity = velocity;
    items_place(sim, item, position);
}

void items_hand_to(Sim *sim, EntityRef item, EntityRef holder, Vec3 position) {
    if (!holder.slot || !items_stow(sim, item, holder, &(Error){""}))
        items_release(sim, item, position, vec3(0, 0, 0));
}

void items_tip_out(Sim *sim, EntityRef holder, Vec3 position, Vec3 velocity) {
    for (int32_t slot = 0; container_of(sim->entities, holder) && slot < SLOT_LIMIT; slot++) {
        EntityRef item = items_in_slot(sim, holder.id, slot);
        if (item.slot)
            items_release(sim, item, position, velocity);
    }
}

void items_shut_in(Sim *sim, EntityRef entity, EntityRef holder) {
    int32_t slot = empty_slot(sim, holder);
    if (slot >= 0)
        items_put(sim, entity, holder, slot);
}

void items_loosen(Sim *sim, EntityRef entity) {
    if (!walker_of(sim->entities, entity))
        items_release(sim, entity, place_of(sim->entities, entity)->position, vec3(0, 0, 0));
}

void items_find_loose(const Sim *sim, Cells cells, EntityIds *found) {
    found->count = 0;
    SpaceSearch search = space_within(&sim->space, cells);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if ((other->walker || item_of(sim->entities, entity)) &&
            cells_contain(cells, sim_cell(sim, entity)))
            VEC_PUSH(found, other->id);
    }
    entity_ids_sort(found);
}

const Item *items_defaults(const Sim *sim, NameId archetype) {
    return archetype_component(sim->content, archetype, &item_fields);
}

int32_t items_room(const Sim *sim, EntityRef holder, NameId archetype, NameList modifiers) {
    Item item = *items_defaults(sim, archetype);
    item.modifiers = modifiers;
    int32_t room = 0;
    for (int32_t slot = 0; slot < plain_slots(sim, holder); slot++) {
        EntityRef stack = items_in_slot(sim, holder.id, slot);
        room += stack.slot ? room_in_stack(sim, stack, archetype, &item) : item.stack;
    }
    int32_t most = burden_room(sim, holder, archetype);
    return MIN(room, most);
}

void items_make(Sim *sim, NameId archetype, int32_t amount, NameList modifiers, EntityRef holder,
                Vec3 position) {
    const Item *defaults = items_defaults(sim, archetype);
    Item item = defaults ? *defaults : item_defaults;
    item.modifiers = modifiers.count ? modifiers : item.modifiers;
    blame_note(sim, (BlameNote){NOTE_STOCK, .item = archetype, .amount = amount});
    for (; amount > 0; amount -= item.amount) {
        int32_t room =
            defaults && holder.slot ? items_room(sim, holder, archetype, item.modifiers) : 0;
        item.amount = MIN(MIN(amount, item.stack), room ? room : amount);
        EntityRef made = make_one(sim, archetype, item, position);
        const Guise *guise = guise_of(sim->entities, made);
        if (guise && name_list_has(&item.modifiers, guise->modifier))
            look_add(sim->entities, made)->sprite = guise->sprite;
        if (!room || !items_stow(sim, made, holder, &(Error){""}))
            items_release(sim, made, position, vec3(0, 0, 0));
    }
}

void items_name(const Content *content, NameId archetype, const NameList *modifiers, Buffer *out) {
    buffer_print(out, "%s", content_name(content, KIND_ARCHETYPE, archetype));
    for (NameId id = 1; id < names_count(&content->names[KIND_MODIFIER]); id++)
        if (name_list_has(modifiers, id))
            buffer_print(out, "+%s", content_name(content, KIND_MODIFIER, id));
}
