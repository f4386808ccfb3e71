#include "support/hosted.h"

#include "console/scripts.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "sim/worlds.h"

Scenario hosted_open(Host *host, const char *world, const char *pack, const char *save,
                     const char *recording) {
    Options options = {
        .world = world, .packs = {(char **)&pack, pack != NULL, 1}, .record = recording};
    Error error;
    assert_ok(host_open(host, &options, save, 0, &error), &error);
    return (Scenario){.console = {.sim = host->sim, .save = host->save, .admin = true},
                      .sim = host->sim};
}

uint64_t hosted_close(Host *host, Scenario *world) {
    Error error;
    uint64_t hash = sim_hash(host->sim);
    assert_ok(host_finish(host, &error), &error);
    json_object_put(world->result);
    host_close(host);
    return hash;
}

static uint64_t rerun(const char *path, const Content *content, bool all, Error *error) {
    Strings packs = {0};
    Replay *replay = replay_open(path, &packs, error);
    Sim *sim = replay ? replay_start(replay, game_rules, content, error) : NULL;
    ReplayStatus status = sim && scripts_attach(sim, error) && worlds_share_scripts(sim, error)
                              ? REPLAY_TICKED
                              : REPLAY_FAILED;
    while (status == REPLAY_TICKED)
        status = replay_step(replay, sim, error);
    uint64_t hash = status != REPLAY_ENDED ? 0 : all ? worlds_hash(sim) : sim_hash(sim);
    sim_destroy(sim);
    replay_close(replay);
    strings_free(&packs);
    return hash;
}

uint64_t replayed_hash(const char *path, const Content *content, Error *error) {
    return rerun(path, content, false, error);
}

uint64_t replayed_worlds_hash(const char *path, const Content *content, Error *error) {
    return rerun(path, content, true, error);
}
