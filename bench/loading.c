// start, start-planet, view-load, load and import: how long it takes to get going.
#include "playing.h"

#include "sim/lighting.h"

#include <stdio.h>

enum { LAUNCHES = 7, LOADS = 15, IMPORTS = 9 };
#define LAUNCH_PATIENCE 30.0
// view-load launches itself, with this in the environment for the one that plays.
#define LAUNCHED "PERIGEE_BENCH_LAUNCHED"

// Until it says that it has drawn.
static bool time_launch(const char *const *arguments, double *seconds, Error *error) {
    Process game;
    Buffer printed = {0};
    double start = os_seconds();
    bool ok = process_start(&game, arguments, true, error);
    while (ok && os_seconds() - start < LAUNCH_PATIENCE && process_read(&game, &printed, 1) &&
           !strstr(printed.items, "drawn"))
        continue;
    *seconds = os_seconds() - start;
    if (ok && !(printed.items && strstr(printed.items, "drawn"))) {
        ok = error_set(error, "the game drew nothing: %.*s",
                       SLICE_PRINT(text_trim(buffer_slice(&printed))));
        process_stop(&game, true);
    }
    process_wait(&game);
    VEC_FREE(&printed);
    return ok;
}

// `save` is removed after each launch, unless it is NULL.
static bool time_launches(Trial *trial, const char *const *arguments, const char *save,
                          const char *world, Error *error) {
    bool shown = window_has_display();
    if (!shown)
        os_set_environment("SDL_VIDEODRIVER", "offscreen");
    Samples samples = {0};
    bool ok = true;
    for (int launch = 0; ok && launch <= LAUNCHES; launch++) {
        double seconds = 0;
        ok = time_launch(arguments, &seconds, error);
        if (save)
            remove(save);
        if (launch) // the first one warms the caches
            VEC_PUSH(&samples, seconds);
    }
    trial->value = samples_percentile(&samples, 50);
    buffer_print(&trial->note, "a new %s, %s", world, shown ? "in a window" : "offscreen");
    return ok;
}

static bool time_start(Trial *trial, const char *world, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return false;
    char *program = os_program_path(), *save = string_format("%s/new.save", folder),
         *seed = string_format("%lld", (long long)trial->options->seed);
    const char *arguments[] = {program,  "play", save,       "--world", world,
                               "--seed", seed,   "--frames", "1",       NULL};
    bool ok = time_launches(trial, arguments, save, world, error);
    os_remove_folder(folder);
    free(program);
    free(save);
    free(seed);
    free(folder);
    return ok;
}

bool bench_start(Trial *trial, Error *error) {
    return time_start(trial, "station", error);
}

bool bench_start_planet(Trial *trial, Error *error) {
    return time_start(trial, "planet", error);
}

static bool load_view(Trial *trial, Game *game, Sim *sim, Error *error) {
    (void)trial, (void)sim;
    game->display->preferences.settings.range = FAR_RANGE;
    Tally tally = {0};
    bool ok = playing_frame(game, &tally, error);
    while (ok && !view_complete(game->view))
        ok = playing_frame(game, &tally, error);
    VEC_FREE(&tally.frame_seconds);
    if (ok && game->display->counts.quads)
        puts("drawn");
    fflush(stdout);
    return ok;
}

bool bench_view_load(Trial *trial, Error *error) {
    const char *launched = getenv(LAUNCHED);
    if (launched && *launched) {
        Options options = playing_on_planet(trial->options);
        return playing_run(trial, &options, load_view, error);
    }
    char *program = os_program_path(),
         *seed = string_format("%lld", (long long)trial->options->seed);
    const char *arguments[] = {program, "bench", "view-load", "--seed", seed, NULL};
    os_set_environment(LAUNCHED, "1");
    bool ok = time_launches(trial, arguments, NULL, "planet", error);
    os_set_environment(LAUNCHED, "");
    free(program);
    free(seed);
    return ok;
}

bool bench_load(Trial *trial, Error *error) {
    Samples samples = {0};
    bool ok = true;
    for (int i = 0; ok && i < LOADS; i++) {
        double start = os_seconds();
        Content *content = host_load_content(&(Strings){0}, error);
        VEC_PUSH(&samples, (os_seconds() - start) * 1e3);
        ok = content != NULL;
        if (ok && !i)
            buffer_print(&trial->note, "%zu files, %zu sprite cells", content->files.count,
                         content->cells.count);
        content_destroy(content);
    }
    trial->value = samples_percentile(&samples, 50);
    return ok;
}

bool bench_import(Trial *trial, Error *error) {
    Options options = bench_with_large_map(trial->options);
    Samples samples = {0};
    bool ok = true;
    for (int i = 0; ok && i < IMPORTS; i++) {
        Host host;
        double start = os_seconds();
        if (!(ok = host_open(&host, &options, NULL, 0, error)))
            break;
        sim_tick(host.sim);
        sim_lights(host.sim);
        VEC_PUSH(&samples, (os_seconds() - start) * 1e3);
        ok = host.sim->grid->chunks.count || error_set(error, "the map is empty");
        if (!i)
            buffer_print(&trial->note, "%s, with the packs, a tick and light: %zu entities",
                         bench_map_name(&options), host.sim->entities->count);
        host_close(&host);
    }
    trial->value = samples_percentile(&samples, 50);
    return ok;
}
