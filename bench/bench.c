// perigee bench.
#include "bench.h"

#include "app/subcommands.h"
#include "console/terminal.h"
#include "rules/cinematics/cinematics.h"
#include "sim/commands.h"

#include <stdio.h>

typedef struct {
    const char *name, *unit;
    bool (*run)(Trial *trial, Error *error);
} Benchmark;

static const Benchmark benchmarks[] = {
    {"start", "s", bench_start},
    {"start-planet", "s", bench_start_planet},
    {"view-load", "s", bench_view_load},
    {"fps-station", "fps", bench_fps_station},
    {"fps-planet-128", "fps", bench_fps_planet_128},
    {"fps-planet-256", "fps", bench_fps_planet_256},
    {"fps-sea", "fps", bench_fps_sea},
    {"hitch-explosion", "ms", bench_hitch_explosion},
    {"hitch-join", "ms", bench_hitch_join},
    {"hitch-save", "ms", bench_hitch_save},
    {"hitch-reload", "ms", bench_hitch_reload},
    {"hitch-sunset", "ms", bench_hitch_sunset},
    {"hitch-panels", "ms", bench_hitch_panels},
    {"hitch-travel", "ms", bench_hitch_travel},
    {"light", "us", bench_light},
    {"light-crowded", "us", bench_light_crowded},
    {"entities-terrain", "ms/tick", bench_entities_terrain},
    {"entities-mutual", "ms/tick", bench_entities_mutual},
    {"mapgen", "blocks/cpu-s", bench_mapgen},
    {"mesh", "us", bench_mesh},
    {"churn", "ns", bench_churn},
    {"load", "ms", bench_load},
    {"import", "ms", bench_import},
    {"air", "ms", bench_air},
    {"fluids", "ms/tick", bench_fluids},
    {"station-rest", "ms/tick", bench_station_rest},
    {"station-crisis", "ms/tick", bench_station_crisis},
    {"minimap", "ms", bench_minimap},
    {"editor-open", "s", bench_editor_open},
    {"editor-open-10x", "s", bench_editor_open_large},
    {"editor-edit", "ms", bench_editor_edit},
    {"editor-edit-10x", "ms", bench_editor_edit_large},
    {"creatures", "ms/tick", bench_creatures},
    {"npcs", "ms/tick", bench_npcs},
    {"players", "ms/tick", bench_players},
    {"players-crowd", "ms/tick", bench_players_crowd},
    {"players-planet", "ms/tick", bench_players_planet},
    {"recording", "ms/tick", bench_recording},
    {"seek", "s", bench_seek},
};

static int compare_samples(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double samples_percentile(Samples *samples, size_t percent) {
    VEC_SORT(samples, compare_samples);
    double value = samples->count ? samples->items[samples->count * percent / 100] : 0;
    VEC_FREE(samples);
    return value;
}

bool bench_open_void(Host *host, Error *error) {
    return host_open(host, &(Options){.world = "void"}, NULL, 0, error);
}

bool bench_skip_scene(Sim *sim, EntityId player, Error *error) {
    return !spellbound_of(sim->entities, sim_find(sim, player)) ||
           submit_skip_scene(sim, (SkipScene){.entity = player}, NULL, error);
}

NameId bench_name(const Host *host, NameKind kind, const char *name) {
    return content_find(host->content, kind, name);
}

bool bench_room(const Host *host, Cells outside, Error *error) {
    Cells inside = cells_grow(outside, -1);
    return submit_fill(host->sim,
                       (Fill){outside.min, outside.max, bench_name(host, KIND_BLOCK, "hull")}, NULL,
                       error) &&
           submit_fill(host->sim, (Fill){inside.min, inside.max, 0}, NULL, error);
}

static const Benchmark *find_benchmark(const char *name, Error *error) {
    Guess guess = {.typed = slice_of(name)};
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        if (text_is(guess.typed, benchmarks[i].name))
            return &benchmarks[i];
        guess_offer(&guess, benchmarks[i].name);
    }
    guess_report(&guess, "benchmark", error);
    return NULL;
}

static void print_result(const Benchmark *benchmark, const Trial *trial) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.4g", trial->value);
    if (!(trial->options->given & WITH(JSON))) {
        printf("%-17s %8s %-8s %.*s\n", benchmark->name, digits, benchmark->unit,
               SLICE_PRINT(buffer_slice(&trial->note)));
        fflush(stdout);
        return;
    }
    Json *line = json_object_new_object();
    json_object_object_add(line, "name", json_object_new_string(benchmark->name));
    json_object_object_add(line, "value", json_object_new_double_s(trial->value, digits));
    json_object_object_add(line, "unit", json_object_new_string(benchmark->unit));
    json_object_object_add(line, "note", json_slice(buffer_slice(&trial->note)));
    terminal_print_json(line);
    json_object_put(line);
}

bool run_bench(const Options *options, Error *error) {
    const Strings *names = &options->operands;
    VEC_EACH (name, names)
        if (!find_benchmark(*name, error))
            return false;
    bool ok = true;
    for (size_t i = 0; ok && i < (names->count ? names->count : COUNT_OF(benchmarks)); i++) {
        const Benchmark *benchmark =
            names->count ? find_benchmark(names->items[i], error) : &benchmarks[i];
        Trial trial = {.options = options, .random = (Random)options->seed};
        ok = benchmark->run(&trial, error) || error_prefix(error, "%s: ", benchmark->name);
        if (ok)
            print_result(benchmark, &trial);
        VEC_FREE(&trial.note);
    }
    return ok;
}

Options bench_with_large_map(const Options *given) {
    static const char corpus[] = PERIGEE_SOURCE_DIR "/../shared/corpus/ss13/maps/MetaStation.dmm";
    Options options = *given;
    if (!options.map && os_path_kind(corpus) == PATH_FILE)
        options.map = corpus;
    return options;
}

const char *bench_map_name(const Options *options) {
    const char *slash = options->map ? strrchr(options->map, '/') : NULL;
    return slash ? slash + 1 : options->map ? options->map : "the shipped station";
}
