// A server with its save, its log and its recordings, and `perigee bots` playing on it over TLS.
#include "bench.h"

#include "base/os_usage.h"
#include "premises.h"
#include "rules/air/air.h"
#include "rules/arms/arms.h"
#include "rules/speech/speech.h"
#include "sim/ground.h"
#include "world/land.h"

enum { PLAY_SECONDS = 60, SETTLING_TICKS = 5 * TICKS_PER_SECOND, ROOM_SIDE = 24 };
enum { PLANET_REACH = 4000, ONE_ARMED_IN = 5 };

typedef struct Gathering Gathering;

typedef struct {
    const char *world; // or NULL for the large map
    int count;
    // Returns where the next to join is put.
    Vec3 (*find_place)(Gathering *gathering);
} Turnout;

struct Gathering {
    Observer observer;
    Trial *trial;
    Turnout turnout;
    Premises premises;
    EntityIds arrivals; // who have yet to be put in their places
    int placed;
    uint64_t steps, uses, takes, builds, lines, shots; // that succeeded
};

static void count_deed(Observer *self, const CommandType *type, const void *arguments) {
    Gathering *gathering = (Gathering *)self;
    const Sim *sim = gathering->premises.host.sim;
    if (type == &join_command)
        VEC_PUSH(&gathering->arrivals, players_body(sim, ((const Join *)arguments)->key).id);
    const Order *order = type == &order_command ? arguments : NULL;
    gathering->steps += type == &walk_command;
    gathering->uses += order && order->kind == ORDER_ACT;
    gathering->takes += order && order->kind == ORDER_TAKE;
    gathering->builds += order && order->kind == ORDER_BUILD;
    gathering->lines += type == &speak_command || type == &say_command;
    gathering->shots += type == &shoot_command;
}

static Vec3 any_floor_with_air(Gathering *gathering) {
    Sim *sim = gathering->premises.host.sim;
    Cells bounds = sim->grid->bounds;
    Random *random = &gathering->trial->random;
    for (int tries = 0; tries < 100000; tries++) {
        Int3 cell = int3(random_between(random, bounds.min.x, bounds.max.x), 1,
                         random_between(random, bounds.min.z, bounds.max.z));
        RoomAir room = air_room(sim, cell);
        if (!grid_solid(sim->grid, cell) && grid_solid(sim->grid, int3(cell.x, 0, cell.z)) &&
            !room.leaks && fabs(mixture_kpa(sim->content, &room.mixture, room.litres) - 100) < 10)
            return cell_foot(cell);
    }
    return players_spawn_place(sim).position;
}

static Vec3 in_one_room(Gathering *gathering) {
    Int3 corner = int3(-ROOM_SIDE - 4, 0, 100);
    Sim *sim = gathering->premises.host.sim;
    if (!gathering->placed) {
        bench_room(&gathering->premises.host,
                   (Cells){corner, int3_add(corner, int3(ROOM_SIDE + 1, 3, ROOM_SIDE + 1))},
                   &(Error){""});
        submit_air_fill(sim, (AirFill){int3_add(corner, int3(1, 1, 1))}, NULL, &(Error){""});
    }
    int spot = gathering->placed * 2;
    return cell_foot(int3_add(corner, int3(1 + spot % ROOM_SIDE, 1, 1 + spot / ROOM_SIDE)));
}

static Vec3 anywhere_on_land(Gathering *gathering) {
    const Grid *grid = gathering->premises.host.sim->grid;
    Random *random = &gathering->trial->random;
    for (;;) {
        Int3 cell = int3(random_between(random, -PLANET_REACH, PLANET_REACH), 200,
                         random_between(random, -PLANET_REACH, PLANET_REACH));
        while (!grid_solid(grid, cell) && !grid_liquid(grid, cell))
            cell.y--;
        if (!grid_liquid(grid, cell))
            return cell_foot(int3_add(cell, int3(0, 1, 0)));
    }
}

static bool give(const Host *host, EntityId entity, const char *item, int32_t amount,
                 Error *error) {
    Give gift = {.entity = entity, .amount = amount};
    return text_set(&gift.item, slice_of(item), error) && submit_give(host->sim, gift, NULL, error);
}

static bool place_arrivals(Gathering *gathering, Error *error) {
    const Host *host = &gathering->premises.host;
    bool ok = true;
    VEC_EACH (id, &gathering->arrivals) {
        Vec3 at = gathering->turnout.find_place(gathering);
        char *place =
            string_format("{\"place\": {\"position\": [%.1f, %.1f, %.1f]}}", at.x, at.y, at.z);
        ok = ok && submit_set(host->sim, (Set){*id, slice_of(place)}, NULL, error) &&
             give(host, *id, "steel", 10, error) &&
             (gathering->placed % ONE_ARMED_IN || give(host, *id, "pistol", 1, error));
        gathering->placed++;
        free(place);
    }
    gathering->arrivals.count = 0;
    return ok;
}

// A tick's figure is its own time, and the processor time of all reading and writing until the
// next.
static bool serve(Gathering *gathering, Server *server, Network *network, const Process *bots,
                  Buffer *printed, Samples *samples, Error *error) {
    int settled = 0;
    for (double next = os_seconds(); process_read(bots, printed, 0) && !printed->count;) {
        if (!place_arrivals(gathering, error))
            return false;
        double began = os_seconds();
        server_tick(server);
        double now = os_seconds(), used = os_thread_seconds();
        next = MAX(next + TICK_SECONDS, now - 0.25);
        network_rest(network, next - now);
        if (gathering->placed == gathering->turnout.count && ++settled > SETTLING_TICKS)
            VEC_PUSH(samples, 1000 * (now - began + os_thread_seconds() - used));
    }
    return true;
}

static bool judge(const Gathering *gathering, Slice printed, Samples *samples, Error *error) {
    Json *result = json_parse(printed, error);
    if (!result)
        return error_prefix(error, "the bots failed: ");
    int joined = json_object_get_int(json_get(result, "joined")),
        dropped = json_object_get_int(json_get(result, "dropped"));
    double total = 0, count = (double)samples->count;
    VEC_EACH (sample, samples)
        total += *sample;
    Trial *trial = gathering->trial;
    trial->value = samples_percentile(samples, 99);
    buffer_print(&trial->note,
                 ", %d bots for %d s; mean %.1f ms, %.1f ticks a second, %.1f kB/s each, a peak of "
                 "%.0f MiB; "
                 "%.0f steps, %.0f uses, %.0f things taken, %.0f built, %.0f lines, %.0f shots",
                 joined, PLAY_SECONDS, total / count,
                 json_object_get_double(json_get(result, "ticks_per_second")),
                 json_object_get_double(json_get(result, "bytes_per_second_each")) / 1000,
                 os_peak_mebibytes(), (double)gathering->steps, (double)gathering->uses,
                 (double)gathering->takes, (double)gathering->builds, (double)gathering->lines,
                 (double)gathering->shots);
    json_object_put(result);
    return (joined == gathering->turnout.count && !dropped) ||
           error_set(error, "%d bots joined, and %d were dropped", joined, dropped);
}

static bool host_bots(Gathering *gathering, Error *error) {
    Host *host = &gathering->premises.host;
    Network *network = gathering->premises.network;
    Server *server = server_create(gathering->premises.setup);
    server_watch_packs(server, host);
    sim_observe(host->sim, &gathering->observer);
    char *self = os_program_path(),
         *address =
             string_format("127.0.0.1:%d", listener_port(gathering->premises.setup.listener)),
         *count = string_format("--count=%d", gathering->turnout.count),
         *seconds = string_format("--seconds=%d", PLAY_SECONDS),
         *seed = string_format("--seed=%d", random_between(&gathering->trial->random, 0, 1 << 30));
    Process bots;
    Buffer printed = {0};
    Samples samples = {0};
    bool ok = process_start(
        &bots, (const char *[]){self, "bots", address, count, seconds, seed, "--json", NULL}, false,
        error);
    if (ok) {
        ok = serve(gathering, server, network, &bots, &printed, &samples, error) &&
             judge(gathering, buffer_slice(&printed), &samples, error);
        process_stop(&bots, true);
        process_wait(&bots);
    }
    sim_unobserve(host->sim, &gathering->observer);
    server_destroy(server, network);
    VEC_FREE(&printed);
    VEC_FREE(&samples);
    free(self);
    free(address);
    free(count);
    free(seconds);
    free(seed);
    return ok;
}

static bool gather(Trial *trial, Turnout turnout, Error *error) {
    Options options = turnout.world ? *trial->options : bench_with_large_map(trial->options);
    options.world = turnout.world;
    options.map = turnout.world ? NULL : options.map;
    buffer_print(&trial->note, "%s", turnout.world ? turnout.world : bench_map_name(&options));
    options.listen = "127.0.0.1:0";
    Gathering gathering = {.observer.command = count_deed, .trial = trial, .turnout = turnout};
    bool ok = premises_open(&gathering.premises, &options, error) &&
              save_flush(gathering.premises.host.save, error) && host_bots(&gathering, error);
    premises_close(&gathering.premises);
    VEC_FREE(&gathering.arrivals);
    return ok;
}

bool bench_players(Trial *trial, Error *error) {
    return gather(trial, (Turnout){NULL, 500, any_floor_with_air}, error);
}

bool bench_players_crowd(Trial *trial, Error *error) {
    return gather(trial, (Turnout){NULL, 200, in_one_room}, error);
}

bool bench_players_planet(Trial *trial, Error *error) {
    return gather(trial, (Turnout){"planet", 100, anywhere_on_land}, error);
}
