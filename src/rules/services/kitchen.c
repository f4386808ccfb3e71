#include "rules/services/kitchen.h"

#include "base/random.h"
#include "rules/items/stock.h"
#include "rules/services/account.h"
#include "rules/services/stores.h"
#include "sim/machine.h"

// A stove or a fridge, and whoever or whatever has the ingredients.
typedef struct {
    const Sim *sim;
    EntityRef machine, holder;
} Menu;

static bool is_on(Menu menu, const Recipe *recipe) {
    const Stockist *store = stockist_of(menu.sim->entities, menu.machine);
    NameId station = recipe->method.station;
    if (!station ||
        (store ? store->supplies != station : !machine_has_tag(menu.sim, menu.machine, station)))
        return false;
    VEC_EACH (lot, &recipe->ingredients)
        if (stock_count(menu.sim, menu.holder, lot->item, &lot->modifiers) < lot->amount)
            return false;
    return true;
}

// The first that can be made after that one, or 0.
static NameId next_dish(Menu menu, NameId after) {
    const Content *content = menu.sim->content;
    for (NameId id = after + 1; id < names_count(&content->names[KIND_RECIPE]); id++)
        if (is_on(menu, &content->recipes[id]))
            return id;
    return 0;
}

// NULL if none can be made.
static const Recipe *choose_dish(Menu menu, Random *random) {
    NameId chosen = 0;
    int32_t seen = 0;
    for (NameId id = next_dish(menu, 0); id; id = next_dish(menu, id))
        if (random_between(random, 0, seen++) == 0)
            chosen = id;
    return chosen ? &menu.sim->content->recipes[chosen] : NULL;
}

bool kitchen_can_cook(const Sim *sim, EntityRef stove, EntityRef actor) {
    return next_dish((Menu){sim, stove, actor}, 0) != 0;
}

void kitchen_cook(Sim *sim, EntityRef stove, EntityRef actor) {
    const Recipe *recipe = choose_dish((Menu){sim, stove, actor}, &sim->state.random);
    if (!recipe)
        return;
    VEC_EACH (lot, &recipe->ingredients)
        stock_spend(sim, actor, lot->item, &lot->modifiers, lot->amount);
    items_make(sim, recipe->output.item, recipe->output.amount, recipe->output.modifiers, actor,
               place_of(sim->entities, actor)->position);
    Account *account = account_open(sim);
    if (account)
        account_count(&account->cooked, (uint64_t)recipe->output.amount);
}

bool kitchen_can_provide(const Sim *sim, EntityRef fridge, EntityRef actor) {
    return next_dish((Menu){sim, fridge, fridge}, 0) && !next_dish((Menu){sim, fridge, actor}, 0);
}

void kitchen_provide(Sim *sim, EntityRef fridge, EntityRef actor) {
    const Recipe *recipe =
        actor.slot ? choose_dish((Menu){sim, fridge, fridge}, &sim->state.random) : NULL;
    if (!recipe)
        return;
    VEC_EACH (lot, &recipe->ingredients) {
        stock_spend(sim, fridge, lot->item, &lot->modifiers, lot->amount);
        items_make(sim, lot->item, lot->amount, lot->modifiers, actor,
                   place_of(sim->entities, actor)->position);
    }
}
