// entities-terrain, entities-mutual and churn.
#include "bench.h"

#include "sim/commands.h"

#include <stdio.h>

// The room, the walkers' size and their speed of 2 blocks a second are those of Luanti's benchmark.
enum { ROOM_SIDE = 160, ROOM_HEIGHT = 16, WALKERS = 10000, WALKERS_ACROSS = 100 };
enum { WARM_UP_TICKS = 30, TIMED_TICKS = 300 };

static bool populate(const Host *host, bool mutual, Error *error) {
    bool ok = bench_room(
        host, (Cells){int3(0, 0, 0), int3(ROOM_SIDE - 1, ROOM_HEIGHT - 1, ROOM_SIDE - 1)}, error);
    double gap = (ROOM_SIDE - 4.0) / WALKERS_ACROSS;
    for (int i = 0; ok && i < WALKERS; i++) {
        int column = i % WALKERS_ACROSS, row = i / WALKERS_ACROSS;
        char overrides[256];
        snprintf(overrides, sizeof overrides,
                 "{\"place\": {\"position\": [%f, 1.2, %f]}, \"body\": {\"size\": [0.6, 0.6, 0.6]},"
                 " \"walker\": {\"speed\": %f, \"collides\": %s}}",
                 2.5 + column * gap, 2.5 + row * gap, 2 / host->sim->kind->walk,
                 mutual ? "true" : "false");
        Spawn spawn = {bench_name(host, KIND_ARCHETYPE, "cleaning_bot"), int3(1, 1, 1),
                       slice_of(overrides)};
        ok = submit_spawn(host->sim, spawn, NULL, error);
    }
    return ok;
}

static bool check_walkers(Sim *sim, bool mutual, Error *error) {
    size_t inside = 0, moving = 0, overlapping = 0;
    for (Cursor each = entities_with(sim->entities, &motion_fields); cursor_next(&each);) {
        Box box = box_grow(sim_body_box(sim, each.entity), -0.001);
        inside += box.min.x >= 1 && box.min.z >= 1 && fabs(box.min.y - 1) < 0.01 &&
                  box.max.x <= ROOM_SIDE - 1 && box.max.z <= ROOM_SIDE - 1;
        moving += vec3_distance(motion_of(sim->entities, each.entity)->velocity, vec3(0, 0, 0)) > 1;
        SpaceSearch search = space_near(&sim->space, box);
        for (const Occupant *other; (other = space_next(&search));)
            overlapping += other->id != each.entity.id && box_meets(other->box, box);
    }
    return (inside == WALKERS && moving > WALKERS / 2 && mutual == !overlapping) ||
           error_set(error, "wrong result: %zu walkers on the floor, %zu moving, %zu overlaps",
                     inside, moving, overlapping);
}

static bool time_walkers(Trial *trial, bool mutual, Error *error) {
    Host host;
    if (!bench_open_void(&host, error))
        return false;
    host.sim->state.random = trial->random;
    bool ok = populate(&host, mutual, error);
    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        sim_tick(host.sim);
    double start = os_seconds();
    for (int tick = 0; tick < TIMED_TICKS; tick++)
        sim_tick(host.sim);
    trial->value = (os_seconds() - start) * 1e3 / TIMED_TICKS;
    ok = ok && check_walkers(host.sim, mutual, error);
    host_close(&host);
    return ok;
}

bool bench_entities_terrain(Trial *trial, Error *error) {
    return time_walkers(trial, false, error);
}

bool bench_entities_mutual(Trial *trial, Error *error) {
    return time_walkers(trial, true, error);
}

enum { ALIVE = 1000000, CHURNED = 4000000, CHURNED_PER_TICK = 1000 };

static EntityId make_one(Sim *sim, NameId archetype, Random *random) {
    EntityId id = ++sim->state.last_entity;
    entity_create(sim->entities, id, archetype);
    EntityRef entity = sim_find(sim, id);
    place_add(sim->entities, entity)->yaw = random_between(random, 0, 359);
    walker_add(sim->entities, entity)->speed = 2;
    return id;
}

// With the marks that a server keeps for saving and for replication, taken as often as it would.
bool bench_churn(Trial *trial, Error *error) {
    static const Watcher watchers[] = {WATCH_SAVE, WATCH_NETWORK};
    Host host;
    if (!bench_open_void(&host, error))
        return false;
    Entities *entities = host.sim->entities;
    NameId archetype = bench_name(&host, KIND_ARCHETYPE, "spawn_point");
    for (int i = 0; i < ALIVE; i++)
        make_one(host.sim, archetype, &trial->random);
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        entities_watch(entities, watchers[i]);
    size_t marks = 0;
    double start = os_seconds();
    for (int done = 1; done <= CHURNED; done++) {
        entity_destroy(entities, make_one(host.sim, archetype, &trial->random));
        for (size_t i = 0; done % CHURNED_PER_TICK == 0 && i < COUNT_OF(watchers); i++)
            while (entities_take_change(entities, watchers[i], &(EntityId){0}))
                marks++;
    }
    trial->value = (os_seconds() - start) * 1e9 / CHURNED;
    size_t left = 0;
    for (Cursor each = entities_with(entities, &walker_fields); cursor_next(&each);)
        left++;
    bool ok = (left == ALIVE && marks == COUNT_OF(watchers) * (ALIVE + CHURNED)) ||
              error_set(error, "wrong result: %zu entities are left, after %zu marks", left, marks);
    host_close(&host);
    return ok;
}
