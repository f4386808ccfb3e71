// seek and recording: jumping about in a long recording, and what making one adds to a tick.
#include "bench.h"

#include "base/os_usage.h"
#include "console/scripts.h"
#include "rules/ghosts/respawn.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/rules.h"
#include "sim/players.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SEEK_PLAYERS = 50,
    SEEK_TICKS = 2 * 3600 * TICKS_PER_SECOND,
    SEEKS = 40,
    CROWD_PLAYERS = 500,
    CROWD_TICKS = 180 * TICKS_PER_SECOND,
    SNAPSHOT_TICKS = USUAL_SNAPSHOT_SECONDS * TICKS_PER_SECOND,
};

typedef struct {
    char key[24];
    double yaw;
    Vec3 was_at;
} Actor;

// A station with its crew and its events, and players who keep busy in it.
typedef struct {
    Host host;
    Random random;
    VEC(Actor) actors;
    uint64_t deeds;
    char *folder, *path; // of its recording
    Recorder *recorder;
} Stage;

static bool open_stage(Stage *stage, const Options *options, int players, Error *error) {
    *stage = (Stage){.random = (Random)options->seed};
    Options live = *options;
    live.live = true;
    bool ok = host_open(&stage->host, &live, NULL, 0, error);
    for (int i = 0; ok && i < players; i++) {
        Actor actor = {.yaw = random_real(&stage->random) * 360};
        snprintf(actor.key, sizeof actor.key, "Player %d", i + 1);
        VEC_PUSH(&stage->actors, actor);
        ok = submit_join(stage->host.sim, (Join){slice_of(actor.key), slice_of(actor.key)}, NULL,
                         error);
    }
    return ok;
}

// As a server does.
static bool start_recording(Stage *stage, Error *error) {
    if (!(stage->folder = os_temporary_folder(error)))
        return false;
    stage->path = string_format("%s/bench.rec", stage->folder);
    stage->recorder = recorder_create(stage->host.sim, &stage->host.packs, true);
    recorder_turn_to(stage->recorder, stage->path);
    return true;
}

static bool finish_recording(Stage *stage, Error *error) {
    bool ok = recorder_finish(stage->recorder, error);
    stage->recorder = NULL;
    return ok;
}

static void close_stage(Stage *stage) {
    finish_recording(stage, &(Error){""});
    host_close(&stage->host);
    VEC_FREE(&stage->actors);
    if (stage->path) {
        remove(stage->path);
        remove(stage->folder);
    }
    free(stage->path);
    free(stage->folder);
}

// Opens, takes or works whatever is under the crosshair.
static bool use(Stage *stage, Sim *sim, EntityRef body) {
    const Place *place = place_of(sim->entities, body);
    Vec3 eye = hands_eye(sim, body), direction = look_direction(place->yaw, place->pitch);
    Aim aim = aim_from(sim, body.id, eye, direction, AIM_HEIGHT);
    Offers offers;
    offers_list(sim, body, eye, direction, &aim, &offers);
    const Offer *offer = &offers.items[random_next(&stage->random) % MAX(offers.count, 1)];
    return offers.count && submit_order(sim, offer->order, NULL, &(Error){""});
}

static bool do_something(Stage *stage, Sim *sim, EntityRef body, bool blocked) {
    Error refusal;
    int roll = random_between(&stage->random, 0, 1799);
    if (roll < 2)
        return submit_say(sim, (Say){body.id, slice_of("Has anyone seen the captain?")}, NULL,
                          &refusal);
    if (roll >= 8)
        return roll < (blocked ? 200 : 40) && use(stage, sim, body);
    Order order = *(const Order *)order_fields.defaults;
    order.entity = body.id;
    order.kind = roll < 4   ? ORDER_SELECT
                 : roll < 6 ? ORDER_DROP
                 : roll < 7 ? ORDER_THROW
                            : ORDER_SWING;
    order.slot = random_between(&stage->random, 0, HOTBAR_SLOTS - 1);
    return submit_order(sim, order, NULL, &refusal);
}

// They never stand still, and the dead start again.
static void act(Stage *stage, Actor *actor) {
    Sim *sim = players_world(stage->host.sim, slice_of(actor->key));
    EntityRef body = players_body(sim, slice_of(actor->key));
    if (!body.slot)
        return;
    if (health_dead(sim, body)) {
        submit_respawn(sim, (Respawn){.entity = body.id}, NULL, &(Error){""});
        return;
    }
    Vec3 at = place_of(sim->entities, body)->position;
    bool blocked = vec3_distance(at, actor->was_at) < 0.03;
    double turn = random_real(&stage->random) - 0.5;
    actor->yaw = yaw_normal(actor->yaw + turn * (blocked && fabs(turn) > 0.47 ? 360 : 4));
    actor->was_at = at;
    submit_walk(sim,
                (Walk){.entity = body.id, .forward = 1, .yaw = actor->yaw, .pitch = turn * 40 - 10},
                NULL, &(Error){""});
    if (!inside_of(sim->entities, body))
        stage->deeds += do_something(stage, sim, body, blocked);
}

static void play_tick(Stage *stage) {
    VEC_EACH (actor, &stage->actors)
        act(stage, actor);
    sim_tick(stage->host.sim);
}

typedef struct {
    Observer observer;
    const Sim *sim;
    uint64_t ticks[SEEKS], hashes[SEEKS];
} Targets;

static void note_hashes(Observer *self) {
    Targets *targets = (Targets *)self;
    for (int i = 0; i < SEEKS; i++)
        if (targets->ticks[i] == targets->sim->state.tick)
            targets->hashes[i] = worlds_hash(targets->sim);
}

// It must arrive at the hash that the worlds had, and go on to the next hash in the file.
static bool check_arrival(Replay *replay, Sim *sim, uint64_t hash, Error *error) {
    uint64_t tick = sim->state.tick;
    if (worlds_hash(sim) != hash)
        return error_set(error, "tick %" PRIu64 " is not as it was", tick);
    ReplayStatus status = REPLAY_TICKED;
    while (status == REPLAY_TICKED && replay_checked_tick(replay) < tick)
        status = replay_step(replay, sim, error);
    return status == REPLAY_TICKED || status == REPLAY_ENDED;
}

static bool time_seeks(Trial *trial, const Stage *stage, const Targets *targets, Error *error) {
    Replay *replay = replay_open(stage->path, NULL, error);
    Sim *sim = replay ? replay_start(replay, game_rules, stage->host.content, error) : NULL;
    bool ok = sim && scripts_attach(sim, error);
    Samples samples = {0};
    double most_cpu = 0;
    for (int i = 0; ok && i < SEEKS; i++) {
        double start = os_seconds(), start_cpu = os_cpu_seconds();
        Sim *next = replay_seek(replay, sim, targets->ticks[i], error);
        sim_destroy(sim);
        VEC_PUSH(&samples, os_seconds() - start);
        most_cpu = MAX(most_cpu, os_cpu_seconds() - start_cpu);
        trial->value = MAX(trial->value, samples.items[i]);
        ok = (sim = next) && check_arrival(replay, sim, targets->hashes[i], error);
    }
    buffer_print(&trial->note,
                 "; the slowest of %d seeks, at most %.2f s of processor time, median %.2f s",
                 SEEKS, most_cpu, samples_percentile(&samples, 50));
    sim_destroy(sim);
    replay_close(replay);
    return ok;
}

bool bench_seek(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Stage stage;
    bool ok = open_stage(&stage, &options, SEEK_PLAYERS, error) && start_recording(&stage, error);
    Targets targets = {.observer.tick = note_hashes, .sim = stage.host.sim};
    // Every other one is as far from a snapshot as can be.
    for (int i = 0; i < SEEKS; i++) {
        int tick = random_between(&trial->random, 1, SEEK_TICKS - 1);
        targets.ticks[i] =
            (uint64_t)(i % 2 ? tick : (tick / SNAPSHOT_TICKS + 1) * SNAPSHOT_TICKS - 1);
    }
    if (ok) {
        sim_observe(stage.host.sim, &targets.observer);
        for (int tick = 0; tick < SEEK_TICKS; tick++)
            play_tick(&stage);
        sim_unobserve(stage.host.sim, &targets.observer);
        ok = finish_recording(&stage, error);
        buffer_print(&trial->note, "%s, %d players, 2 h, %" PRIu64 " things done, %.0f MiB",
                     bench_map_name(&options), SEEK_PLAYERS, stage.deeds,
                     (double)os_file_size(stage.path) / (1 << 20));
    }
    ok = ok && time_seeks(trial, &stage, &targets, error);
    close_stage(&stage);
    return ok;
}

static double time_tick(Stage *stage) {
    double start = os_seconds();
    play_tick(stage);
    return (os_seconds() - start) * 1e3;
}

// The same play in two worlds, a tick of each in turn, of which one is recorded.
bool bench_recording(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Stage plain = {0}, recorded = {0};
    bool ok = open_stage(&plain, &options, CROWD_PLAYERS, error) &&
              open_stage(&recorded, &options, CROWD_PLAYERS, error) &&
              start_recording(&recorded, error);
    Samples snapshots = {0};
    for (int tick = 1; ok && tick <= CROWD_TICKS; tick++) {
        double without = time_tick(&plain), added = time_tick(&recorded) - without;
        trial->value += added / CROWD_TICKS;
        if (tick % SNAPSHOT_TICKS == 0)
            VEC_PUSH(&snapshots, added);
    }
    ok = ok && finish_recording(&recorded, error) &&
         (worlds_hash(plain.host.sim) == worlds_hash(recorded.host.sim) ||
          error_set(error, "recording changed the world"));
    buffer_print(&trial->note, "%s, %d players; %.1f ms with a snapshot; %.0f MiB an hour",
                 bench_map_name(&options), CROWD_PLAYERS, samples_percentile(&snapshots, 50),
                 ok ? (double)os_file_size(recorded.path) / (1 << 20) * 3600 * TICKS_PER_SECOND /
                          CROWD_TICKS
                    : 0);
    close_stage(&plain);
    close_stage(&recorded);
    return ok;
}
