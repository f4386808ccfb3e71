// perigee replay.
#include "app/subcommands.h"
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

bool run_replay(const Options *options, Error *error) {
    Strings recorded = {0};
    Replay *replay = replay_open(options->operands.items[0], &recorded, error);
    Content *content =
        replay ? host_load_content(options->packs.count ? &options->packs : &recorded, error)
               : NULL;
    Sim *sim = content ? replay_start(replay, game_rules, content, error) : NULL;
    WindowSetup window = {WINDOW_SHOWN, options->width, options->height, false};
    bool ok =
        sim && scripts_attach(sim, error) &&
        (options->given & WITH(VERIFY) ? verify(replay, sim, error)
                                       : theatre_show(replay, sim, window, options->frames, error));
    sim_destroy(sim);
    content_destroy(content);
    replay_close(replay);
    strings_free(&recorded);
    return ok;
}
