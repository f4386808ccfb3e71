#include "rules/plots/census.h"

#include "rules/air/air.h"
#include "rules/crew/mind.h"
#include "sim/machine.h"

// The share of each gas of standard air that good air has.
#define GOOD_SHARE 0.75

static bool has_any(const Sim *sim, EntityRef entity, const NameId *tags, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (machine_has_tag(sim, entity, tags[i]))
            return true;
    return false;
}

void census_tagged(Sim *sim, const NameList *tags, EntityIds *found) {
    found->count = 0;
    for (uint32_t i = 0; i < tags->count; i++) {
        const EntityIds *listed = tagged_list(&crew_of(sim)->tagged, sim, tags->items[i]);
        VEC_EACH (id, listed) {
            EntityRef entity = sim_find(sim, *id);
            if (entity.slot && machine_has_tag(sim, entity, tags->items[i]) &&
                !has_any(sim, entity, tags->items, i))
                VEC_PUSH(found, *id);
        }
    }
}

bool census_is_played(const Sim *sim, EntityRef entity) {
    return player_of(sim->entities, entity) && !entity_has(sim->entities, entity, &away_fields);
}

void census_players(const Sim *sim, EntityIds *found) {
    found->count = 0;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if (census_is_played(sim, each.entity))
            VEC_PUSH(found, each.entity.id);
}

bool census_good_air(const Sim *sim, Int3 cell) {
    Mixture air = air_at(sim, cell);
    for (NameId gas = 1; gas < AMOUNT_LIMIT; gas++)
        if ((double)air.of[gas] < GOOD_SHARE * (double)sim->kind->air.of[gas])
            return false;
    return mixture_poison(sim->content, &air, mixture_kpa(sim->content, &air, CELL_LITRES)) == 0;
}

EntityId draw_one_of(Random *random, const EntityIds *ids) {
    return ids->items[random_between(random, 0, (int32_t)ids->count - 1)];
}

void raffle_offer(Raffle *raffle, Random *random, NameId name, int32_t weight) {
    raffle->total += weight;
    if (weight && random_between(random, 1, raffle->total) <= weight)
        raffle->drawn = name;
}
