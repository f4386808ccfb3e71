#include "support/voyage.h"

#include "base/random.h"
#include "rules/items/items.h"
#include "rules/jobs/jobs.h"
#include "rules/land/land.h"
#include "sim/worlds.h"

Scenario voyage_open(Host *host, const Options *options, const char *save) {
    Error error;
    assert_ok(host_open(host, options, save, 0, &error), &error);
    return (Scenario){.console = {.sim = host->sim, .save = host->save, .admin = true},
                      .sim = host->sim};
}

uint64_t voyage_close(Host *host, Scenario *scenario) {
    Error error;
    uint64_t hash = worlds_hash(host->sim);
    assert_ok(host_finish(host, &error), &error);
    json_object_put(scenario->result);
    host_close(host);
    return hash;
}

int voyage_find(Scenario *scenario, const char *tag) {
    Json *found = json_get(run(scenario, "find %s", tag), "entities");
    assert_int_equal(json_object_array_length(found), 1);
    return json_object_get_int(json_object_array_get_idx(found, 0));
}

int voyage_load_cargo(Scenario *scenario) {
    int locker = spawn(scenario, "locker 30 1 59"), tank = spawn(scenario, "tank 29 1 61");
    run(scenario, "give %d steel 70\ngive %d toolbox 1\nfluid %d set oil 321", locker, locker,
        tank);
    run(scenario, "spawn canisters/plasma 31 1 61\nspawn rock " CABIN_CELL);
    run(scenario, "give %d wood 5", spawn(scenario, "crew 30 1 61"));
    return locker;
}

const char *voyage_world_of(const Sim *any, int entity) {
    int count = 0;
    VEC_EACH (each, worlds_of(any))
        count += sim_find(*each, (EntityId)entity).slot != NULL;
    assert_int_equal(count, 1);
    return world_name(worlds_holding(any, (EntityId)entity));
}

void voyage_dismiss_crew(Scenario *scenario) {
    const FieldTable *const tables[] = {&post_fields, &employee_fields};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (Cursor each = entities_with(scenario->sim->entities, tables[i]); cursor_next(&each);)
            run(scenario, "remove %d", (int)each.entity.id);
}

uint64_t voyage_census(const Sim *any) {
    uint64_t sum = 0;
    VEC_EACH (world, worlds_of(any)) {
        Entities *entities = (*world)->entities;
        for (Cursor each = entities_with(entities, &item_fields); cursor_next(&each);) {
            const Inside *inside = inside_of(entities, each.entity);
            EntityId holder = inside ? inside->holder : 0;
            assert_true(!holder || sim_find(*world, holder).slot);
            uint64_t what = (uint64_t)each.entity.slot->archetype << 16 |
                            (uint64_t)item_of(entities, each.entity)->amount;
            if (!wild_of(entities, each.entity))
                sum += random_mix(random_mix(random_mix(each.entity.id) + what) + holder);
        }
    }
    return sum;
}
