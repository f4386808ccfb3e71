#include "store/renewal.h"

#include "rules/shift/lobby.h"
#include "rules/shift/rounds.h"
#include "store/genesis.h"

// Ticks and entity numbers go on from where they were, so nothing stale is mistaken for new.
static bool make_station(const Sim *before, Map *map, Sim **made, Error *error) {
    WorldState state = before->state;
    state.seed = state.random = rounds_next_seed(state.seed);
    state.height = before->kind->height;
    state.weightless = false;
    Sim *sim = *made = sim_create(before->rules, before->content, state);
    if (!(map ? map_start(map, sim, error) : genesis_start(sim, error)) ||
        !rounds_open(sim, shift_in(before), error))
        return false;
    lobby_carry_over(sim, before);
    return true;
}

bool renewal_make(const Sim *first, Map *map, Sims *fresh, Error *error) {
    Sim *station = NULL;
    bool ok = make_station(first, map, &station, error);
    VEC_PUSH(fresh, station);
    const Sims *old = worlds_of(first);
    while (ok && fresh->count < old->count) {
        const Sim *before = old->items[fresh->count];
        Sim *sim = genesis_beside(station, slice_of(world_name(before)), before->state.kind, error);
        ok = sim != NULL;
        if (ok) {
            station->state.last_entity = sim->state.last_entity;
            VEC_PUSH(fresh, sim);
        }
    }
    VEC_EACH (sim, fresh)
        (*sim)->state.last_entity = station->state.last_entity;
    if (!ok)
        sims_destroy(fresh);
    return ok;
}
