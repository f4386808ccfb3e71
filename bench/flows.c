// air and fluids: the two automata, flat out.
#include "bench.h"

#include "rules/air/air.h"
#include "rules/fluids/fluids.h"

enum { HALL_SIDE = 256, PUFFS = 2000, AIR_STEPS = 150 };
enum { LINES = 500, LINE_PIPES = 200, FILLING_TICKS = 150, FLOWING_TICKS = 300 };

// Every gas, and heat, so that the step has all of its work to do. None is lit.
static bool puff(Trial *trial, Sim *sim, Error *error) {
    Random *random = &trial->random;
    Int3 cell = int3(random_between(random, 1, HALL_SIDE), random_between(random, 1, 2),
                     random_between(random, 1, HALL_SIDE));
    NameId gas =
        (NameId)random_between(random, 1, (int32_t)names_count(&sim->content->names[KIND_GAS]) - 1);
    return submit_air_add(sim, (AirAdd){cell, gas, 20}, NULL, error) &&
           submit_air_heat(sim, (AirHeat){cell, random_between(random, 200, 350)}, NULL, error);
}

static bool time_air(Trial *trial, Sim *sim, Samples *samples, Error *error) {
    for (int step = 0; step < AIR_STEPS; step++) {
        for (int i = 0; i < PUFFS / (step ? 100 : 1); i++)
            if (!puff(trial, sim, error))
                return false;
        Mixture before = air_in_rooms(sim);
        double start = os_seconds();
        sim_tick(sim);
        sim_tick(sim);
        VEC_PUSH(samples, (os_seconds() - start) * 1e3);
        Mixture after = air_in_rooms(sim);
        if (air_awake_cells(sim) != 2 * HALL_SIDE * HALL_SIDE ||
            memcmp(&before, &after, sizeof before) != 0)
            return error_set(error, "the air slept, or some of it was lost");
    }
    return true;
}

bool bench_air(Trial *trial, Error *error) {
    Host host;
    if (!bench_open_void(&host, error))
        return false;
    Samples samples = {0};
    bool ok =
        bench_room(&host, (Cells){int3(0, 0, 0), int3(HALL_SIDE + 1, 3, HALL_SIDE + 1)}, error) &&
        submit_air_fill(host.sim, (AirFill){int3(1, 1, 1)}, NULL, error) &&
        time_air(trial, host.sim, &samples, error);
    trial->value = samples_percentile(&samples, 50);
    buffer_print(&trial->note, "%d cells with %u gases, mixing and in bulk flow",
                 2 * HALL_SIDE * HALL_SIDE, names_count(&host.content->names[KIND_GAS]) - 1);
    host_close(&host);
    return ok;
}

// A silo, a pump, and a pipe to a second silo, which is the result.
static bool build_line(Trial *trial, const Host *host, int32_t z, EntityId *target, Error *error) {
    Sim *sim = host->sim;
    NameId silo = bench_name(host, KIND_ARCHETYPE, "silo");
    NameId fluid = (NameId)random_between(
        &trial->random, 1, (int32_t)names_count(&sim->content->names[KIND_FLUID]) - 1);
    EntityId source = 0, pump = 0;
    return submit_spawn(sim, (Spawn){silo, int3(0, 0, z), {0}}, &source, error) &&
           submit_spawn(sim, (Spawn){bench_name(host, KIND_ARCHETYPE, "pump"), int3(1, 0, z), {0}},
                        &pump, error) &&
           submit_spawn(sim, (Spawn){silo, int3(LINE_PIPES - 1, 0, z), {0}}, target, error) &&
           submit_lay(sim,
                      (Lay){bench_name(host, KIND_CONDUIT, "pipe"), int3(0, 0, z),
                            int3(LINE_PIPES - 1, 0, z)},
                      NULL, error) &&
           submit_fluid_set(sim, (FluidSet){source, fluid, 4000}, NULL, error) &&
           submit_send(sim, (Send){pump, bench_name(host, KIND_EVENT, "power_on")}, NULL, error);
}

bool bench_fluids(Trial *trial, Error *error) {
    Host host;
    if (!host_open(&host, &(Options){.world = "void"}, NULL, (uint64_t)trial->options->seed, error))
        return false;
    EntityId targets[LINES] = {0};
    bool ok = true;
    for (int32_t line = 0; ok && line < LINES; line++)
        ok = build_line(trial, &host, 2 * line, &targets[line], error);
    for (int tick = 0; tick < FILLING_TICKS; tick++)
        sim_tick(host.sim);
    size_t awake = SIZE_MAX;
    double start = os_seconds();
    for (int tick = 0; tick < FLOWING_TICKS; tick++) {
        sim_tick(host.sim);
        size_t now = fluids_awake_pipes(host.sim);
        awake = MIN(awake, now);
    }
    trial->value = (os_seconds() - start) * 1e3 / FLOWING_TICKS;
    Amounts total = fluids_total(host.sim);
    for (int line = 0; ok && line < LINES; line++) {
        Amounts delivered = fluids_held(host.sim, sim_find(host.sim, targets[line]));
        ok = (amounts_total(&delivered) > 2 * FLOWING_TICKS &&
              amounts_total(&total) == LINES * 4000) ||
             error_set(error, "a pump fell short, or fluid was lost");
    }
    buffer_print(&trial->note, "%d pumped lines of %d pipes, at least %zu pipes awake", LINES,
                 LINE_PIPES, awake);
    host_close(&host);
    return ok;
}
