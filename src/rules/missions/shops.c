#include "rules/missions/shops.h"

#include "rules/hands/terminals.h"
#include "rules/health/health.h"
#include "rules/items/stock.h"
#include "rules/missions/missions.h"
#include "rules/tallies/tallies.h"
#include "rules/vehicles/vehicles.h"

#define COUNTER_RANGE 10.0
enum { DISCOUNT_LIMIT = 40 };

const char *const deal_names[] = {"buy", "sell", "repair", "unload", NULL};

DEFINE_FIELDS(Price, price, PRICE_FIELDS, .buy = 0);
DEFINE_FIELDS(Shop, shop, SHOP_FIELDS, .repairs = 1);
DEFINE_FIELDS(Stowage, stowage, STOWAGE_FIELDS, .amount = 0);
DEFINE_FIELDS(Quote, quote, QUOTE_FIELDS, .hull = 1);

int32_t shops_asking(const Content *content, NameId item, int32_t discount) {
    const Price *price = archetype_component(content, item, &price_fields);
    return price ? (price->buy * (100 - discount) + 99) / 100 : 0;
}

// Nothing sells for more than it can be had for.
int32_t shops_offer(const Content *content, NameId item) {
    const Price *price = archetype_component(content, item, &price_fields);
    return !price ? 0 : price->buy ? (int32_t)(price->buy * RESALE_SHARE) : price->sell;
}

// Whether selling all takes it.
static bool is_booty(const Content *content, NameId item) {
    const Price *price = archetype_component(content, item, &price_fields);
    return price && price->sell && !price->buy && !archetype_is(content, item, "sample");
}

static bool is_prize(const Content *content, NameId item) {
    for (NameId id = 1; id < names_count(&content->names[KIND_MISSION]); id++)
        if (name_list_has(&content->missions[id].prizes, item))
            return true;
    return false;
}

bool shops_is_fitted(const Content *content, NameId item) {
    return archetype_component(content, item, &fitting_fields) ||
           archetype_component(content, item, &vehicle_fields);
}

static const Item *item_in(const Sim *sim, EntityRef holder, int32_t slot, EntityRef *entity) {
    *entity = items_in_slot(sim, holder.id, slot);
    return holder.slot ? item_of(sim->entities, *entity) : NULL;
}

int32_t shops_haul(const Sim *sim, EntityRef holder) {
    int64_t sum = 0;
    EntityRef entity;
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        const Item *item = item_in(sim, holder, slot, &entity);
        if (item && is_booty(sim->content, entity.slot->archetype))
            sum += (int64_t)item->amount * shops_offer(sim->content, entity.slot->archetype);
    }
    return (int32_t)MIN(sum, TALLY_LIMIT / 2);
}

static Quote quote_of(const Sim *sim, const Shop *shop, EntityRef person, EntityRef craft) {
    const Health *hull = health_of(sim->entities, craft);
    int32_t discount = tallies_get(sim, shop->discount);
    return (Quote){craft.slot != NULL, hull ? 1 - MIN(hull->damage / hull->limit, 1) : 1,
                   hull ? (int32_t)MIN(ceil(hull->damage * shop->repairs), TALLY_LIMIT) : 0,
                   MIN(discount, DISCOUNT_LIMIT), shops_haul(sim, craft) + shops_haul(sim, person)};
}

// All of one kind, or with none named all booty. Returns what they fetch.
static int32_t sell_from(Sim *sim, EntityRef holder, NameId wanted) {
    int64_t sum = 0;
    EntityRef entity;
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        const Item *item = item_in(sim, holder, slot, &entity);
        if (!item || !(wanted ? entity.slot->archetype == wanted
                              : is_booty(sim->content, entity.slot->archetype)))
            continue;
        sum += (int64_t)item->amount * shops_offer(sim->content, entity.slot->archetype);
        sim_remove(sim, entity.id);
    }
    return (int32_t)MIN(sum, TALLY_LIMIT / 2);
}

static bool sell(Sim *sim, const Shop *shop, EntityRef person, EntityRef craft, NameId item,
                 Error *error) {
    if (item && (!shops_offer(sim->content, item) || is_prize(sim->content, item)))
        return error_set(error, "They will not buy that");
    int32_t sum = sell_from(sim, craft, item);
    sum += sell_from(sim, person, item);
    tallies_add(sim, shop->currency, sum);
    return sum || error_set(error, "You have nothing like that to sell");
}

static bool afford(const Sim *sim, const Shop *shop, int32_t cost, Error *error) {
    int32_t funds = tallies_get(sim, shop->currency);
    return funds >= cost || error_set(error, "That costs %d, and you have %d", cost, funds);
}

// A fitting goes in the craft, and anything else in their pockets.
static bool buy(Sim *sim, const Shop *shop, EntityRef person, EntityRef craft, NameId item,
                Error *error) {
    const Content *content = sim->content;
    const Item *defaults = items_defaults(sim, item);
    int32_t cost = shops_asking(content, item, quote_of(sim, shop, person, craft).discount);
    if (!name_list_has(&shop->goods, item) || !defaults || !cost)
        return error_set(error, "That is not for sale");
    EntityRef holder = shops_is_fitted(content, item) ? craft : person;
    const Price *price = archetype_component(content, item, &price_fields);
    if (!holder.slot)
        return error_set(error, "Your craft is not here to be fitted");
    if (price->single && stock_count(sim, holder, item, &defaults->modifiers))
        return error_set(error, "You have one already");
    if (!items_room(sim, holder, item, defaults->modifiers))
        return error_set(error, "There is no room for it");
    if (!afford(sim, shop, cost, error))
        return false;
    tallies_add(sim, shop->currency, -cost);
    items_make(sim, item, 1, defaults->modifiers, holder,
               place_of(sim->entities, person)->position);
    return true;
}

static bool repair(Sim *sim, const Shop *shop, Quote quote, EntityRef craft, Error *error) {
    if (!craft.slot || quote.hull == 1)
        return error_set(error, "There is nothing to repair");
    if (!afford(sim, shop, quote.repairs, error))
        return false;
    tallies_add(sim, shop->currency, -quote.repairs);
    vehicles_repair(sim, craft);
    return true;
}

static bool unload(Sim *sim, EntityRef person, EntityRef craft, NameId wanted, Error *error) {
    EntityRef entity;
    if (is_prize(sim->content, wanted) || shops_is_fitted(sim->content, wanted))
        return error_set(error, "That is part of the craft");
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++)
        if (item_in(sim, craft, slot, &entity) && entity.slot->archetype == wanted)
            return items_stow(sim, entity, person, error);
    return error_set(error, "That is not in the hold");
}

static bool apply_trade(Sim *sim, const Trade *trade, EntityId *result, Error *error) {
    EntityRef person = sim_find(sim, *result = trade->entity);
    if (!terminals_allow(sim, trade->entity, trade->shop, SHOP_PANEL, error))
        return false;
    const Shop *own = shop_of(sim->entities, sim_find(sim, trade->shop));
    if (!own || !own->currency)
        return error_set(error, "That is no shop");
    Shop shop = *own;
    EntityRef craft = voyages_own_craft(sim, sim, person);
    bool ok = trade->deal == DEAL_BUY    ? buy(sim, &shop, person, craft, trade->item, error)
              : trade->deal == DEAL_SELL ? sell(sim, &shop, person, craft, trade->item, error)
              : trade->deal == DEAL_REPAIR
                  ? repair(sim, &shop, quote_of(sim, &shop, person, craft), craft, error)
                  : unload(sim, person, craft, trade->item, error);
    if (ok)
        sim_sound_named(sim, trade->deal == DEAL_UNLOAD ? "item/take" : "mission/coins",
                        hands_eye(sim, person));
    return ok;
}
DEFINE_COMMAND(Trade, trade, TRADE_FIELDS, .entity = 0);

EntityRef shops_counter_near(const Sim *sim, EntityRef person, const FieldTable *table) {
    EntityRef nearest = {0};
    double least = COUNTER_RANGE;
    for (Cursor each = entities_with(sim->entities, table); cursor_next(&each);) {
        double distance = vec3_distance(place_of(sim->entities, each.entity)->position,
                                        place_of(sim->entities, person)->position);
        nearest = distance < least ? each.entity : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

void shops_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    const Shop *shop = shop_of(sim->entities, shops_counter_near(sim, player, &shop_fields));
    if (!shop)
        return;
    EntityRef craft = voyages_own_craft(sim, sim, player), entity;
    Quote quote = quote_of(sim, shop, player, craft);
    briefing->put(briefing, &quote_fields, &quote);
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        const Item *item = item_in(sim, craft, slot, &entity);
        if (item)
            briefing->put(briefing, &stowage_fields,
                          &(Stowage){entity.slot->archetype, item->amount});
    }
}
