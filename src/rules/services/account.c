#include "rules/services/account.h"

DEFINE_FIELDS(Account, account, ACCOUNT_FIELDS, .credits = 0);

static const char ARCHETYPE[] = "notes/account";

const Account *account_in(const Sim *sim) {
    const Account *account =
        account_of(sim->entities, entities_first(sim->entities, &account_fields));
    NameId archetype = 0;
    if (!account &&
        names_find(&sim->content->names[KIND_ARCHETYPE], slice_of(ARCHETYPE), &archetype))
        account = archetype_component(sim->content, archetype, &account_fields);
    return account ? account : &account_defaults;
}

Account *account_open(Sim *sim) {
    EntityRef keeper = entities_first(sim->entities, &account_fields);
    if (!keeper.slot)
        keeper = sim_spawn_named(sim, ARCHETYPE, vec3(0, 0, 0));
    return keeper.slot ? account_add(sim->entities, keeper) : NULL;
}
