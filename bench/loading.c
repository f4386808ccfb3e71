// start, load and import: how long it takes to get going.
#include "bench.h"

#include "client/window.h"
#include "sim/lighting.h"

#include <stdio.h>

enum { LAUNCHES = 7, LOADS = 15, IMPORTS = 9 };
#define LAUNCH_PATIENCE 30.0

static bool time_launch(const Trial *trial, const char *save, double *seconds, Error *error) {
    char *program = os_program_path(),
         *seed = string_format("%lld", (long long)trial->options->seed);
    const char *arguments[] = {program, "play", save, "--seed", seed, "--frames", "1", NULL};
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
    remove(save);
    VEC_FREE(&printed);
    free(program);
    free(seed);
    return ok;
}

bool bench_start(Trial *trial, Error *error) {
    char *folder = os_temporary_folder(error);
    if (!folder)
        return false;
    bool shown = window_has_display();
    if (!shown)
        os_set_environment("SDL_VIDEODRIVER", "offscreen");
    char *save = string_format("%s/new.save", folder);
    Samples samples = {0};
    bool ok = true;
    for (int launch = 0; ok && launch <= LAUNCHES; launch++) {
        double seconds = 0;
        ok = time_launch(trial, save, &seconds, error);
        if (launch) // the first one warms the caches
            VEC_PUSH(&samples, seconds);
    }
    trial->value = samples_percentile(&samples, 50);
    buffer_print(&trial->note, "a new station, %s", shown ? "in a window" : "offscreen");
    remove(folder);
    free(save);
    free(folder);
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
