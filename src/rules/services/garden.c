#include "rules/services/garden.h"

#include "base/random.h"
#include "rules/hands/hands.h"
#include "rules/services/account.h"
#include "sim/machine.h"

DEFINE_FIELDS(Seed, seed, SEED_FIELDS, .crop = 0);
DEFINE_FIELDS(Crop, crop, CROP_FIELDS, .amount = 1, .steps = 1);
DEFINE_FIELDS(Sprinkler, sprinkler, SPRINKLER_FIELDS, .pours = 1);
DEFINE_MARKER(weed);
DEFINE_MARKER(soil);

// The lowest number with that component in the same cell, or 0.
static EntityId find_beside(const Sim *sim, EntityRef entity, const FieldTable *component) {
    return sim_first_in(sim, sim_cell(sim, entity), component, entity.id).id;
}

void garden_removing(Sim *sim, EntityRef entity) {
    if (!entity_has(sim->entities, entity, &soil_fields))
        return;
    const EntityId rooted[] = {find_beside(sim, entity, &crop_fields),
                               find_beside(sim, entity, &weed_fields)};
    for (size_t i = 0; i < COUNT_OF(rooted); i++) {
        EntityRef each = sim_find(sim, rooted[i]);
        if (each.slot && !entity_has(sim->entities, each, &soil_fields))
            sim_remove(sim, each.id);
    }
}

bool garden_is_planted(const Sim *sim, EntityRef planter, EntityRef actor) {
    (void)actor;
    return find_beside(sim, planter, &crop_fields) != 0;
}

bool garden_is_choked(const Sim *sim, EntityRef crop, EntityRef actor) {
    (void)actor;
    return find_beside(sim, crop, &weed_fields) != 0;
}

bool garden_is_grown(const Sim *sim, EntityRef crop, EntityRef actor) {
    (void)actor;
    const Crop *own = crop_of(sim->entities, crop);
    return own && own->grown >= own->steps;
}

static void set_growth(Sim *sim, EntityRef crop, int32_t grown) {
    Crop *own = crop_edit(sim->entities, crop);
    own->grown = MIN(grown, own->steps);
    if (own->stages.count)
        look_add(sim->entities, crop)->sprite =
            own->stages.items[(int32_t)(own->stages.count - 1) * own->grown / own->steps];
}

void garden_sow(Sim *sim, EntityRef planter, EntityRef actor) {
    const Seed *seed = seed_of(sim->entities, hands_held(sim, actor));
    if (!seed || !archetype_component(sim->content, seed->crop, &crop_fields))
        return;
    EntityRef crop = sim_spawn(sim, seed->crop, *place_of(sim->entities, planter), NULL);
    set_growth(sim, crop, 0);
    machine_tell(sim, crop, "sown");
}

void garden_grow(Sim *sim, EntityRef crop, EntityRef actor) {
    if (!crop_of(sim->entities, crop))
        return;
    Crop own = *crop_of(sim->entities, crop);
    set_growth(sim, crop, own.grown + 1);
    if (own.weeds && !garden_is_grown(sim, crop, actor) && !garden_is_choked(sim, crop, actor) &&
        random_real(&sim->state.random) < own.weediness)
        sim_spawn(sim, own.weeds, *place_of(sim->entities, crop), NULL);
}

static void give(Sim *sim, NameId archetype, int32_t amount, EntityRef person, EntityRef crop) {
    if (items_defaults(sim, archetype))
        items_make(sim, archetype, amount, (NameList){0}, person,
                   place_of(sim->entities, person.slot ? person : crop)->position);
}

void garden_pour(Sim *sim, EntityRef crop, EntityRef actor) {
    EntityRef can = hands_held(sim, actor);
    Sprinkler *own = sprinkler_edit(sim->entities, can);
    if (own && own->pours > 1) {
        own->pours--;
    } else if (own) {
        NameId leaves = own->leaves;
        items_use_up(sim, can, 1);
        give(sim, leaves, 1, actor, crop);
    }
}

void garden_harvest(Sim *sim, EntityRef crop, EntityRef actor) {
    if (!crop_of(sim->entities, crop))
        return;
    Crop own = *crop_of(sim->entities, crop);
    give(sim, own.produce, own.amount, actor, crop);
    give(sim, own.seed, 1, actor, crop);
    Account *account = account_open(sim);
    if (account)
        account_count(&account->harvested, (uint64_t)own.amount);
}
