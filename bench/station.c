// station-rest, station-crisis and npcs: whole ticks of a whole station.
#include "bench.h"

#include "rules/air/ducts.h"
#include "rules/crew/crew.h"
#include "rules/items/items.h"
#include "rules/jobs/jobs.h"
#include "rules/power/power.h"
#include "sim/machine.h"

#include <inttypes.h>
#include <stdio.h>

enum { SETTLING_TICKS = 300, RESTING_TICKS = 1800, CRISIS_TICKS = 300, CREW = 200 };
// Breaches and the fire are in different rooms, each of at least this many cells.
enum { BREACHES = 10, LARGE_ROOM = 100, SMALL_ROOM = 20, TRIES = 100000 };
// Enough to burn up the oxygen.
#define PLASMA_MOLES_A_CELL 4.0

typedef struct {
    Post post;
    Place place;
} Posting;
typedef VEC(Posting) Postings;

// Takes the crew off the station with all that they carry, and their posts, so that none comes
// back.
static void send_crew_home(Sim *sim, Postings *posts) {
    Entities *entities = sim->entities;
    for (Cursor each = entities_with(entities, &item_fields); cursor_next(&each);)
        if (worker_of(entities, items_root(sim, each.entity)))
            sim_remove(sim, each.entity.id);
    for (Cursor each = entities_with(entities, &worker_fields); cursor_next(&each);)
        sim_remove(sim, each.entity.id);
    for (Cursor each = entities_with(entities, &post_fields); cursor_next(&each);) {
        if (posts)
            VEC_PUSH(posts,
                     (Posting){*post_of(entities, each.entity), *place_of(entities, each.entity)});
        post_drop(entities, each.entity);
    }
}

// `posts` may be NULL.
static bool open_running(Host *host, const Options *options, Postings *posts, Error *error) {
    if (!host_open(host, options, NULL, 0, error))
        return false;
    Sim *sim = host->sim;
    send_crew_home(sim, posts);
    for (Cursor each = entities_with(sim->entities, &generator_fields); cursor_next(&each);)
        machine_tell(sim, each.entity, "start");
    for (int tick = 0; tick < SETTLING_TICKS; tick++)
        sim_tick(sim);
    return true;
}

static int64_t all_gas(Sim *sim) {
    Mixture rooms = air_in_rooms(sim), held = ducts_total(sim), vented = air_vented(sim);
    return amounts_total(&rooms) + amounts_total(&held) + amounts_total(&vented);
}

// The mean, since the systems take turns and most ticks are cheap.
static bool time_ticks(Trial *trial, Sim *sim, int ticks, Error *error) {
    int64_t gas = all_gas(sim);
    Samples samples = {0};
    double total = 0;
    for (int tick = 0; tick < ticks; tick++) {
        double start = os_seconds();
        sim_tick(sim);
        VEC_PUSH(&samples, (os_seconds() - start) * 1e3);
        total += samples.items[tick];
    }
    trial->value = total / ticks;
    buffer_print(&trial->note, ", 99th percentile %.2f ms", samples_percentile(&samples, 99));
    return all_gas(sim) == gas || error_set(error, "gas was made or lost");
}

bool bench_station_rest(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Host host;
    if (!open_running(&host, &options, NULL, error))
        return false;
    buffer_print(&trial->note, "%s, %zu entities", bench_map_name(&options),
                 host.sim->entities->count);
    bool ok = time_ticks(trial, host.sim, RESTING_TICKS, error);
    host_close(&host);
    return ok;
}

// A cell of a sealed room of breathable air, under an airtight ceiling. Large rooms come first.
static bool find_room(Trial *trial, const Sim *sim, Int3 *cell, Error *error) {
    Cells bounds = sim->grid->bounds;
    for (int try = 0; try < TRIES; try++) {
        *cell = int3(random_between(&trial->random, bounds.min.x, bounds.max.x), bounds.max.y - 1,
                     random_between(&trial->random, bounds.min.z, bounds.max.z));
        RoomAir room = air_room(sim, *cell);
        if (!room.leaks &&
            room.litres >= (try < TRIES / 2 ? LARGE_ROOM : SMALL_ROOM) * CELL_LITRES &&
            fabs(mixture_kpa(sim->content, &room.mixture, room.litres) - 101) < 2)
            return true;
    }
    return error_set(error, "the map has too few rooms with air");
}

static bool start_crisis(Trial *trial, const Host *host, Error *error) {
    Sim *sim = host->sim;
    Int3 cell;
    bool ok = find_room(trial, sim, &cell, error);
    double cells = air_room(sim, cell).litres / CELL_LITRES;
    NameId plasma = bench_name(host, KIND_GAS, "plasma");
    for (int done = 0; ok && done < cells; done += 1000)
        ok = submit_air_add(sim,
                            (AirAdd){cell, plasma, MIN(cells - done, 1000) * PLASMA_MOLES_A_CELL},
                            NULL, error);
    ok = ok && submit_air_heat(sim, (AirHeat){cell, 1500}, NULL, error);
    for (int breach = 0; ok && breach < BREACHES; breach++)
        ok = find_room(trial, sim, &cell, error) &&
             submit_fill(sim, (Fill){int3_step(cell, FACE_TOP), int3_step(cell, FACE_TOP), 0}, NULL,
                         error);
    return ok;
}

bool bench_station_crisis(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Host host;
    if (!open_running(&host, &options, NULL, error))
        return false;
    Sim *sim = host.sim;
    NameId plasma = bench_name(&host, KIND_GAS, "plasma");
    bool ok = start_crisis(trial, &host, error);
    Mixture vented = air_vented(sim), rooms = air_in_rooms(sim);
    buffer_print(&trial->note, "%s, the first %d s", bench_map_name(&options),
                 CRISIS_TICKS / TICKS_PER_SECOND);
    ok = ok && time_ticks(trial, sim, CRISIS_TICKS, error);
    Mixture lost = air_vented(sim), left = air_in_rooms(sim);
    amounts_add(&lost, &vented, -1);
    int64_t burnt = rooms.of[plasma] - left.of[plasma] - lost.of[plasma];
    buffer_print(&trial->note, ", %" PRId64 " mol vented, %" PRId64 " burnt, %zu cells awake",
                 amounts_total(&lost) / 1000, burnt / 1000, air_awake_cells(sim));
    host_close(&host);
    return ok && ((burnt > 0 && amounts_total(&lost) > 0) ||
                  error_set(error, "nothing burnt, or nothing was vented"));
}

// Every post is filled, and then filled again, from one that the seed chooses.
static bool hire_crew(Trial *trial, const Host *host, const Postings *posts, Error *error) {
    bool ok = posts->count || error_set(error, "the map has no posts");
    size_t first = ok ? random_next(&trial->random) % posts->count : 0;
    for (size_t i = 0; ok && i < CREW; i++) {
        const Posting *posting = &posts->items[(first + i) % posts->count];
        char job[sizeof(Text)];
        snprintf(job, sizeof job, "{\"employee\": {\"job\": \"%s\"}}",
                 content_name(host->content, KIND_JOB, posting->post.job));
        ok = submit_spawn(host->sim,
                          (Spawn){bench_name(host, KIND_ARCHETYPE, "npc"),
                                  vec3_cell(posting->place.position), slice_of(job)},
                          NULL, error);
    }
    return ok;
}

static bool check_crew(Trial *trial, Sim *sim, Error *error) {
    int busy = 0, walking = 0, moved = 0;
    for (Cursor each = entities_with(sim->entities, &worker_fields); cursor_next(&each);) {
        const Worker *worker = worker_of(sim->entities, each.entity);
        busy += worker->duty != 0;
        walking += route_of(sim->entities, each.entity) != NULL;
        moved += vec3_distance(worker->home, place_of(sim->entities, each.entity)->position) > 1;
    }
    buffer_print(&trial->note, "; %d at a duty, %d walking", busy, walking);
    return (busy > CREW * 3 / 4 && moved > CREW / 2) ||
           error_set(error, "only %d are at a duty, and %d have moved", busy, moved);
}

// From the tick that they arrive, when all of them look for work at once.
bool bench_npcs(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Host host;
    Postings posts = {0};
    if (!open_running(&host, &options, &posts, error))
        return false;
    Trial empty = {0};
    buffer_print(&trial->note, "%s, %d NPCs for %d s", bench_map_name(&options), CREW,
                 3 * RESTING_TICKS / TICKS_PER_SECOND);
    bool ok = time_ticks(&empty, host.sim, RESTING_TICKS, error) &&
              hire_crew(trial, &host, &posts, error) &&
              time_ticks(trial, host.sim, 3 * RESTING_TICKS, error) &&
              check_crew(trial, host.sim, error);
    trial->value -= empty.value;
    VEC_FREE(&empty.note);
    VEC_FREE(&posts);
    host_close(&host);
    return ok;
}
