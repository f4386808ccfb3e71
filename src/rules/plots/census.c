#include "rules/plots/census.h"

#include "rules/air/air.h"
#include "sim/machine.h"

// The share of each gas of standard air that good air has.
#define GOOD_SHARE 0.75

void census_tagged(const Sim *sim, const NameList *tags, EntityIds *found) {
    found->count = 0;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        bool has = false;
        for (uint32_t i = 0; !has && i < tags->count; i++)
            has = machine_has_tag(sim, each.entity, tags->items[i]);
        if (has)
            VEC_PUSH(found, each.entity.id);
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
