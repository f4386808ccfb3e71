#include "rules/services/cargo.h"

#include "content/ware.h"
#include "rules/hands/terminals.h"
#include "rules/items/stock.h"
#include "rules/services/stores.h"

// So that a store which nobody can get to does not empty the account.
enum { REORDER_TICKS = 600 * TICKS_PER_SECOND };

DEFINE_MARKER(cargo_pad);

bool cargo_has_pad(const Sim *sim) {
    return entities_first(sim->entities, &cargo_pad_fields).slot != NULL;
}

const char *cargo_refusal(const Content *content, const Account *account, NameId ware) {
    if (!ware || !content->wares[ware].goods.count)
        return "That is not for sale";
    if (account->orders.count >= ORDER_LIMIT)
        return "Too many orders are on their way";
    return account->credits < (uint64_t)content->wares[ware].price ? "Not enough credits" : NULL;
}

static const char *obstacle(const Sim *sim, NameId ware) {
    return cargo_has_pad(sim) ? cargo_refusal(sim->content, account_in(sim), ware)
                              : "There is no cargo pad for it to come to";
}

// With no account there are no credits, so `obstacle` has ruled that out.
static void place_order(Sim *sim, NameId id, EntityRef console) {
    const Ware *ware = &sim->content->wares[id];
    Account *account = account_open(sim);
    account->credits -= (uint64_t)ware->price;
    account_count(&account->spent, (uint64_t)ware->price);
    account->due.items[account->orders.count] =
        sim->state.tick + (uint64_t)(ware->seconds * TICKS_PER_SECOND);
    account->orders.items[account->orders.count++] = id;
    account->due.count = account->orders.count;
    sim_sound_named(sim, "cargo/order", place_of(sim->entities, console)->position);
}

static bool apply_buy(Sim *sim, const Buy *buy, EntityId *result, Error *error) {
    if (!terminals_allow(sim, buy->entity, buy->terminal, CARGO_PANEL, error))
        return false;
    const char *why = obstacle(sim, buy->ware);
    if (why)
        return error_set(error, "%s", why);
    place_order(sim, buy->ware, sim_find(sim, buy->terminal));
    *result = buy->entity;
    return true;
}
DEFINE_COMMAND(Buy, buy, BUY_FIELDS, .ware = 0);

// Whether it is on its way, or with the person who would order it.
static bool is_in_hand(const Sim *sim, NameId ware, EntityRef person) {
    const NameList *goods = &sim->content->wares[ware].goods;
    uint32_t carried = 0;
    for (uint32_t i = 0; i < goods->count; i++)
        carried += stock_count(sim, person, goods->items[i], &(NameList){0}) > 0;
    return name_list_has(&account_in(sim)->orders, ware) || carried == goods->count;
}

// That of the first store to run low whose ware can be ordered, or 0.
static NameId needed_ware(const Sim *sim, EntityRef person) {
    NameId needed = 0;
    for (Cursor each = entities_with(sim->entities, &stockist_fields); cursor_next(&each);) {
        const Stockist *store = stockist_of(sim->entities, each.entity);
        NameId ware = store->ware;
        if (!needed && ware && store->awaiting <= sim->state.tick &&
            stores_run_low(sim, each.entity) && !obstacle(sim, ware) &&
            !is_in_hand(sim, ware, person))
            needed = ware;
    }
    return needed;
}

bool cargo_should_reorder(const Sim *sim, EntityRef console, EntityRef actor) {
    (void)console;
    return needed_ware(sim, actor) != 0;
}

void cargo_reorder(Sim *sim, EntityRef console, EntityRef actor) {
    NameId ware = needed_ware(sim, actor);
    if (!ware)
        return;
    place_order(sim, ware, console);
    for (Cursor each = entities_with(sim->entities, &stockist_fields); cursor_next(&each);)
        if (stockist_of(sim->entities, each.entity)->ware == ware)
            stockist_edit(sim->entities, each.entity)->awaiting = sim->state.tick + REORDER_TICKS;
}

static bool find_landing(const Sim *sim, Vec3 *place) {
    bool found = false;
    for (Cursor each = entities_with(sim->entities, &cargo_pad_fields); cursor_next(&each);)
        found = found || stores_find_place(sim, each.entity, place);
    return found;
}

static void send_crate(Sim *sim, NameId id, Vec3 place) {
    const Ware *ware = &sim->content->wares[id];
    EntityRef crate = sim_spawn_named(sim, "supply_crate", place);
    if (crate.slot)
        label_add(sim->entities, crate)->name = ware->title;
    for (uint32_t i = 0; i < ware->goods.count; i++)
        items_make(sim, ware->goods.items[i], ware->amount, (NameList){0}, crate, place);
    sim_sound_named(sim, "cargo/arrive", place);
}

static void strike_order(Account *account, uint32_t index) {
    for (uint32_t i = index + 1; i < account->orders.count; i++) {
        account->orders.items[i - 1] = account->orders.items[i];
        account->due.items[i - 1] = account->due.items[i];
    }
    account->due.count = --account->orders.count;
    account->orders.items[account->orders.count] = 0;
    account->due.items[account->due.count] = 0;
    account_count(&account->delivered, 1);
}

// One a second at most. An order waits for as long as no pad has room.
void cargo_deliver(Sim *sim) {
    if (sim->state.tick % TICKS_PER_SECOND)
        return;
    EntityRef keeper = entities_first(sim->entities, &account_fields);
    const Account *account = account_of(sim->entities, keeper);
    for (uint32_t i = 0; account && i < account->orders.count; i++) {
        Vec3 place;
        if (account->due.items[i] > sim->state.tick)
            continue;
        if (find_landing(sim, &place)) {
            NameId ware = account->orders.items[i];
            strike_order(account_edit(sim->entities, keeper), i);
            send_crate(sim, ware, place);
        }
        return;
    }
}

// What holds things is never sold, so that nothing goes unseen.
static EntityRef first_for_sale(const Sim *sim, Int3 cell) {
    EntityRef first = {0};
    SpaceSearch search = space_within(&sim->space, (Cells){cell, cell});
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if ((!first.slot || entity.id < first.id) && item_of(sim->entities, entity) &&
            !container_of(sim->entities, entity) && int3_equal(sim_cell(sim, entity), cell) &&
            ware_value(sim->content, entity.slot->archetype))
            first = entity;
    }
    return first;
}

void cargo_sell(Sim *sim, EntityRef pad, EntityRef actor) {
    (void)actor;
    Int3 cell = sim_cell(sim, pad);
    EntityRef item = first_for_sale(sim, cell);
    if (!item.slot || item.id == pad.id || !account_open(sim))
        return;
    for (; item.slot && item.id != pad.id; item = first_for_sale(sim, cell)) {
        uint64_t value = (uint64_t)ware_value(sim->content, item.slot->archetype) *
                         (uint64_t)item_of(sim->entities, item)->amount;
        Account *account = account_open(sim);
        account_count(&account->credits, value);
        account_count(&account->earned, value);
        sim_remove(sim, item.id);
    }
    sim_sound_named(sim, "cargo/sell", cell_foot(cell));
}
