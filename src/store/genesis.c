#include "store/genesis.h"

#include "rules/travel/travel.h"
#include "sim/players.h"
#include "sim/scripting.h"
#include "sim/worlds.h"
#include "store/abroad.h"
#include "store/pmap.h"
#include "store/recipe.h"
#include "store/site.h"

#include <ctype.h>
#include <xxhash.h>

// That of an archetype, if it is for this kind of world.
static const Landing *landing_for(const Sim *sim, NameId archetype) {
    const Landing *landing = archetype_component(sim->content, archetype, &landing_fields);
    return landing && landing->map && landing->world == sim->state.kind ? landing : NULL;
}

static bool build_landing(Sim *sim, const Landing *landing, Error *error) {
    Map *map = pmap_read_named(sim->content, landing->map, error);
    bool ok = map && site_build(sim, map, landing, error);
    map_destroy(map);
    return ok;
}

static bool start_land(Sim *sim, Error *error) {
    VEC(const Landing *) landings = {0};
    uint64_t seed = sim->state.seed;
    for (NameId id = 1; id < names_count(&sim->content->names[KIND_ARCHETYPE]); id++) {
        const Landing *landing = landing_for(sim, id);
        if (landing)
            VEC_PUSH(&landings, landing);
        if (landing && landing->seed)
            seed = (uint64_t)landing->seed;
    }
    bool ok = recipe_start_from(sim, seed, error);
    // Those that must be where they are come before those that can keep out of their way.
    for (int pass = 0; pass < 2; pass++)
        VEC_EACH (landing, &landings)
            if (((*landing)->site == LANDING_FIXED) == (pass == 0))
                ok = ok && build_landing(sim, *landing, error);
    VEC_FREE(&landings);
    return ok;
}

bool genesis_start(Sim *sim, Error *error) {
    if (sim->kind->land)
        return start_land(sim, error);
    if (!sim->kind->map)
        return true;
    Map *map = pmap_read_named(sim->content, sim->kind->map, error);
    bool ok = map && map_start(map, sim, error);
    map_destroy(map);
    return ok;
}

static bool check_name(const Sim *any, Slice name, Error *error) {
    bool plain = name.size && name.size <= NAME_LENGTH_LIMIT && !text_is(name, "new");
    for (size_t i = 0; i < name.size; i++)
        plain &= isalnum((unsigned char)name.bytes[i]) || strchr("_-/", name.bytes[i]);
    if (!plain)
        return error_set(error,
                         "a world's name is 1 to %d letters, digits, _, - and /, and not \"new\"",
                         NAME_LENGTH_LIMIT);
    if (abroad_has(any, name))
        return error_set(error, "this server does not run the world %.*s, and may not make it",
                         SLICE_PRINT(name));
    VEC_EACH (dormant, &any->worlds->dormant)
        if (text_is(name, *dormant))
            return error_set(error, "the world %s needs a pack that is not loaded", *dormant);
    return !worlds_find(any, name) ||
           error_set(error, "there is already a world called %.*s", SLICE_PRINT(name));
}

Sim *genesis_from(Rulebook rules, const Content *content, const WorldState *first, Slice name,
                  NameId kind, Error *error) {
    const WorldKind *own = &content->worlds[kind];
    WorldState state = {.kind = kind,
                        .height = own->height,
                        .tick = first->tick,
                        .seed = first->seed,
                        .last_entity = first->last_entity};
    // One that is named after its kind is the world that a new save of that kind and seed has.
    if (!text_is(name, content_name(content, KIND_WORLD, kind)))
        state.seed = XXH3_64bits_withSeed(name.bytes, name.size, state.seed) >> 11;
    state.random = state.seed;
    if (own->day > 0) // its first day begins now
        state.hours_moved =
            yaw_normal(-360 * (double)state.tick / (own->day * TICKS_PER_SECOND)) / 15;
    Sim *sim = sim_create(rules, content, state);
    if (text_set(&sim->name, name, error) && genesis_start(sim, error))
        return sim;
    sim_destroy(sim);
    return NULL;
}

Sim *genesis_beside(const Sim *first, Slice name, NameId kind, Error *error) {
    return genesis_from(first->rules, first->content, &first->state, name, kind, error);
}

Sim *genesis_add(Sim *any, Slice name, NameId kind, Error *error) {
    const Sim *first = worlds_first(any);
    const Abroad *abroad = any->worlds->abroad;
    const Holding *origin = abroad ? holdings_first(&abroad->holdings) : NULL;
    WorldState state = first->state;
    state.seed = origin && !origin->ours ? abroad->seed : state.seed;
    Sim *sim = check_name(any, name, error)
                   ? genesis_from(first->rules, first->content, &state, name, kind, error)
                   : NULL;
    if (!sim || (first->scripts && !first->scripts->attach(sim, error))) {
        sim_destroy(sim);
        return NULL;
    }
    worlds_add(any, sim);
    return sim;
}

Sim *genesis_require(Sim *any, Slice name, Error *error) {
    Sim *sim = worlds_find(any, name);
    NameId kind = 0;
    if (sim || !check_name(any, name, error) ||
        !content_require(any->content, KIND_WORLD, name, &kind, error))
        return sim;
    return genesis_add(any, slice_of(content_name(any->content, KIND_WORLD, kind)), kind, error);
}
