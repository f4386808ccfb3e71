#include "support/crew.h"

#include "rules/crew/crew.h"

int hire(Scenario *world, const char *job, const char *cell) {
    return spawn(world, "npc %s {'employee': {'job': '%s'}}", cell, job);
}

const char *errand_of(Scenario *world, int npc) {
    const Worker *worker = worker_of(world->sim->entities, sim_find(world->sim, (EntityId)npc));
    assert_present(worker);
    return worker->doing.bytes;
}

bool has_component(const Scenario *world, int entity, const FieldTable *table) {
    return entity_has(world->sim->entities, sim_find(world->sim, (EntityId)entity), table);
}
