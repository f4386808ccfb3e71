#include "rules/services/stores.h"

#include "content/ware.h"
#include "rules/health/appetite.h"
#include "rules/items/stock.h"
#include "rules/services/kitchen.h"
#include "sim/aim.h"

enum { TRAY_PLACES = 4 };
// An item this near one of a tray's places takes it up.
#define PLACE_RADIUS 0.2

DEFINE_FIELDS(Stockist, stockist, STOCKIST_FIELDS, .most = 6);
DEFINE_FIELDS(Tray, tray, TRAY_FIELDS, .accepts = {0});

static const NameList PLAIN_ITEM = {0};

// Its slot is NULL unless an item is there.
static EntityRef item_at(const Sim *sim, EntityRef holder, int32_t slot) {
    EntityRef item = items_in_slot(sim, holder.id, slot);
    return item_of(sim->entities, item) ? item : (EntityRef){0};
}

static bool is_accepted(const Sim *sim, EntityRef item, const NameList *tags) {
    return item.slot &&
           archetype_has_any_tag(&sim->content->archetypes[item.slot->archetype], tags);
}

// How many more of a kind it would keep.
static int32_t room_for(const Sim *sim, EntityRef store, NameId archetype,
                        const NameList *modifiers) {
    if (!items_defaults(sim, archetype))
        return 0;
    int32_t wanted =
        stockist_of(sim->entities, store)->most - stock_count(sim, store, archetype, modifiers);
    return wanted > 0 ? MIN(wanted, items_room(sim, store, archetype, *modifiers)) : 0;
}

bool stores_run_low(const Sim *sim, EntityRef store) {
    const Stockist *own = stockist_of(sim->entities, store);
    bool low = own->supplies && !kitchen_can_provide(sim, store, (EntityRef){0});
    for (uint32_t i = 0; !low && i < own->goods.count; i++)
        low = 2 * stock_count(sim, store, own->goods.items[i], &PLAIN_ITEM) < own->most;
    return low;
}

bool stores_are_short(const Sim *sim, EntityRef store, EntityRef actor) {
    (void)actor;
    const Stockist *own = stockist_of(sim->entities, store);
    for (uint32_t i = 0; own && i < own->goods.count; i++)
        if (room_for(sim, store, own->goods.items[i], &PLAIN_ITEM))
            return true;
    return false;
}

void stores_restock(Sim *sim, EntityRef store, EntityRef actor) {
    (void)actor;
    const Stockist *own = stockist_of(sim->entities, store);
    NameList goods = own ? own->goods : (NameList){0};
    for (uint32_t i = 0; i < goods.count; i++)
        if (room_for(sim, store, goods.items[i], &PLAIN_ITEM))
            items_make(sim, goods.items[i], 1, PLAIN_ITEM, store,
                       place_of(sim->entities, store)->position);
}

// How many of the stack it would take.
static int32_t wanted_of(const Sim *sim, EntityRef store, EntityRef item) {
    const Stockist *own = stockist_of(sim->entities, store);
    if (!own || !is_accepted(sim, item, &own->accepts))
        return 0;
    const Item *stack = item_of(sim->entities, item);
    return MIN(stack->amount, room_for(sim, store, item.slot->archetype, &stack->modifiers));
}

bool stores_want_theirs(const Sim *sim, EntityRef store, EntityRef actor) {
    for (int32_t slot = 0; actor.slot && slot < POCKET_SLOTS; slot++)
        if (wanted_of(sim, store, item_at(sim, actor, slot)))
            return true;
    return false;
}

// Gives the person that many off a stack, or lets them fall at their feet.
static void stores_hand_over(Sim *sim, EntityRef item, int32_t amount, EntityRef person) {
    EntityRef part = items_split(sim, item, amount);
    items_hand_to(sim, part, person, items_position(sim, person));
}

void stores_take_theirs(Sim *sim, EntityRef store, EntityRef actor) {
    for (int32_t slot = 0; actor.slot && slot < POCKET_SLOTS; slot++) {
        EntityRef item = item_at(sim, actor, slot);
        int32_t amount = wanted_of(sim, store, item);
        if (amount)
            stores_hand_over(sim, item, amount, store);
    }
}

static EntityRef first_edible(const Sim *sim, EntityRef store, bool drink) {
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef item = item_at(sim, store, slot);
        const Edible *edible = edible_of(sim->entities, item);
        if (edible && (edible->drink > edible->food) == drink)
            return item;
    }
    return (EntityRef){0};
}

bool stores_have_food(const Sim *sim, EntityRef store, EntityRef actor) {
    (void)actor;
    return first_edible(sim, store, false).slot != NULL;
}

bool stores_have_drink(const Sim *sim, EntityRef store, EntityRef actor) {
    (void)actor;
    return first_edible(sim, store, true).slot != NULL;
}

static void vend(Sim *sim, EntityRef item, int32_t amount, EntityRef actor) {
    if (item.slot && actor.slot)
        stores_hand_over(sim, item, amount, actor);
}

void stores_vend_food(Sim *sim, EntityRef store, EntityRef actor) {
    vend(sim, first_edible(sim, store, false), 1, actor);
}

void stores_vend_drink(Sim *sim, EntityRef store, EntityRef actor) {
    vend(sim, first_edible(sim, store, true), 1, actor);
}

void stores_vend_each(Sim *sim, EntityRef store, EntityRef actor) {
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++)
        vend(sim, item_at(sim, store, slot), 1, actor);
}

void stores_vend_all(Sim *sim, EntityRef store, EntityRef actor) {
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++)
        vend(sim, item_at(sim, store, slot), 0, actor);
}

static bool is_taken(const Sim *sim, Vec3 place) {
    SpaceSearch search = space_near(&sim->space, box_grow((Box){place, place}, PLACE_RADIUS));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (item_of(sim->entities, entity) &&
            vec3_distance(place_of(sim->entities, entity)->position, place) < PLACE_RADIUS)
            return true;
    }
    return false;
}

bool stores_find_place(const Sim *sim, EntityRef tray, Vec3 *place) {
    const Look *look = look_of(sim->entities, tray);
    const Place *own = place_of(sim->entities, tray);
    for (int index = 0; look && index < TRAY_PLACES; index++) {
        Vec3 within = vec3(look->size.x * (index & 1 ? 0.25 : -0.25), look->size.y,
                           look->size.z * (index & 2 ? -0.25 : 0.25));
        *place =
            look_foot(&(Look){.offset = vec3_add(look->offset, within)}, own->position, own->yaw);
        if (!is_taken(sim, *place))
            return true;
    }
    return false;
}

// What the person has for the tray, and where it would go. Its slot is NULL if either is lacking.
static EntityRef next_to_lay(const Sim *sim, EntityRef tray, EntityRef person, Vec3 *place) {
    const Tray *own = tray_of(sim->entities, tray);
    for (int32_t slot = 0; own && person.slot && slot < POCKET_SLOTS; slot++) {
        EntityRef item = item_at(sim, person, slot);
        if (is_accepted(sim, item, &own->accepts))
            return stores_find_place(sim, tray, place) ? item : (EntityRef){0};
    }
    return (EntityRef){0};
}

bool stores_can_lay_out(const Sim *sim, EntityRef tray, EntityRef actor) {
    return next_to_lay(sim, tray, actor, &(Vec3){0}).slot != NULL;
}

void stores_lay_out(Sim *sim, EntityRef tray, EntityRef actor) {
    Vec3 place;
    for (EntityRef item; (item = next_to_lay(sim, tray, actor, &place)).slot;)
        items_place(sim, item, place);
}
