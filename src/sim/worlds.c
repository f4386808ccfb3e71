#include "sim/worlds.h"

#include "base/random.h"
#include "sim/hash.h"
#include "sim/scripting.h"

void sims_destroy(Sims *sims) {
    VEC_EACH (sim, sims)
        sim_destroy(*sim);
    VEC_FREE(sims);
    *sims = (Sims){0};
}

void worlds_add(Sim *any, Sim *world) {
    VEC_FREE(&world->worlds->sims);
    free(world->worlds);
    world->worlds = any->worlds;
    VEC_PUSH(&world->worlds->sims, world);
    worlds_share_numbers(any);
    worlds_share_numbers(world);
    VEC_EACH (observer, &worlds_first(any)->observers)
        if ((*observer)->world)
            (*observer)->world(*observer, world);
}

bool worlds_share_scripts(Sim *any, Error *error) {
    const ScriptHost *scripts = worlds_first(any)->scripts;
    VEC_EACH (each, worlds_of(any))
        if (scripts && !(*each)->scripts && !scripts->attach(*each, error))
            return false;
    return true;
}

void worlds_share_numbers(const Sim *sim) {
    VEC_EACH (each, worlds_of(sim))
        (*each)->state.last_entity = MAX((*each)->state.last_entity, sim->state.last_entity);
}

const char *world_name(const Sim *sim) {
    return sim->name.bytes[0] ? sim->name.bytes
                              : content_name(sim->content, KIND_WORLD, sim->state.kind);
}

Sim *worlds_find(const Sim *any, Slice name) {
    VEC_EACH (each, worlds_of(any))
        if (text_is(name, world_name(*each)))
            return *each;
    return NULL;
}

Sim *worlds_holding(const Sim *any, EntityId entity) {
    VEC_EACH (each, worlds_of(any))
        if (sim_find(*each, entity).slot)
            return *each;
    return NULL;
}

uint64_t worlds_hash(const Sim *any) {
    uint64_t hash = 0;
    VEC_EACH (each, worlds_of(any))
        hash = (hash ? random_mix(hash) : 0) + sim_hash(*each);
    return hash;
}
