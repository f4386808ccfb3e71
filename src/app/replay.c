// perigee replay.
#include "app/inquiry.h"
#include "app/subcommands.h"
#include "client/launch.h"
#include "client/theatre.h"
#include "console/scripts.h"
#include "rules/rules.h"
#include "server/host.h"
#include "sim/worlds.h"

#include <inttypes.h>
#include <stdio.h>

static bool verify(Replay *replay, Sim *sim, Error *error) {
    uint64_t first = sim->state.tick;
    ReplayStatus status = REPLAY_TICKED;
    while (status == REPLAY_TICKED)
        status = replay_step(replay, sim, error);
    if (status == REPLAY_ENDED)
        printf("Verified %" PRIu64 " ticks, ending with the hash %016" PRIx64 ".\n",
               sim->state.tick - first, worlds_hash(sim));
    return status == REPLAY_ENDED;
}

// To verify is to find out whether a difference matters, so that goes on.
static bool check_origin(const Screening *screening, const Options *options, Error *error) {
    Error cause;
    if (replay_check_origin(screening->replay, screening->content, &cause))
        return true;
    if (!(options->given & WITH(VERIFY)))
        return error_set(
            error,
            "%.3000s. Play it with those that made it; --verify shows where it would go wrong",
            cause.message);
    log_line("perigee: %s; looking for where that first matters", cause.message);
    return true;
}

static bool show(Screening *screening, const Options *options, Error *error) {
    if (options->given & WITH(VERIFY))
        return verify(screening->replay, screening->sim, error);
    if (options->given & WITH(CONSOLE))
        return inquiry_run(screening, options->given & WITH(JSON), error);
    WindowSetup window = launch_window(options);
    return theatre_show(screening->replay, &screening->sim, window, options->frames, error);
}

bool run_replay(const Options *options, Error *error) {
    if (options->given & WITH(CONSOLE) && options->given & WITH(VERIFY))
        return error_set(error, "give either --console or --verify");
    if (options->given & WITH(JSON) && !(options->given & WITH(CONSOLE)))
        return error_set(error, "--json is for --console");
    Strings recorded = {0};
    Screening screening = {.path = options->operands.items[0]};
    Content *content = NULL;
    bool ok = (screening.replay = replay_open(screening.path, &recorded, error)) &&
              (screening.content = content =
                   host_load_content(options->packs.count ? &options->packs : &recorded, error)) &&
              check_origin(&screening, options, error) &&
              (screening.sim = replay_start(screening.replay, game_rules, content, error)) &&
              scripts_attach(screening.sim, error) && worlds_share_scripts(screening.sim, error) &&
              show(&screening, options, error);
    sim_destroy(screening.sim);
    content_destroy(content);
    replay_close(screening.replay);
    strings_free(&recorded);
    return ok;
}
