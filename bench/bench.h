// bench.h: what the benchmarks share. Each drives the code that the game runs and checks its
// result.
#pragma once
#include "base/os.h"
#include "base/random.h"
#include "server/host.h"

typedef struct {
    const Options *options;
    Random random;
    double value;
    Buffer note; // what was measured, where that can vary
} Trial;

typedef VEC(double) Samples;
// Frees the samples.
double samples_percentile(Samples *samples, size_t percent);

// An empty world with station rules.
bool bench_open_void(Host *host, Error *error);
NameId bench_name(const Host *host, NameKind kind, const char *name);
// With no --map, MetaStation if the corpus is there.
Options bench_with_large_map(const Options *given);
const char *bench_map_name(const Options *options);
// Builds a hull box with these outer corners and nothing inside.
bool bench_room(const Host *host, Cells outside, Error *error);
// Skips any cinematic that has a player's camera.
bool bench_skip_scene(Sim *sim, EntityId player, Error *error);

bool bench_start(Trial *trial, Error *error);
bool bench_fps_station(Trial *trial, Error *error);
bool bench_start_planet(Trial *trial, Error *error);
bool bench_view_load(Trial *trial, Error *error);
bool bench_fps_planet_128(Trial *trial, Error *error);
bool bench_fps_planet_256(Trial *trial, Error *error);
bool bench_fps_sea(Trial *trial, Error *error);
bool bench_hitch_explosion(Trial *trial, Error *error);
bool bench_hitch_join(Trial *trial, Error *error);
bool bench_hitch_save(Trial *trial, Error *error);
bool bench_hitch_reload(Trial *trial, Error *error);
bool bench_hitch_sunset(Trial *trial, Error *error);
bool bench_hitch_panels(Trial *trial, Error *error);
bool bench_hitch_travel(Trial *trial, Error *error);
bool bench_mapgen(Trial *trial, Error *error);
bool bench_light(Trial *trial, Error *error);
bool bench_light_crowded(Trial *trial, Error *error);
bool bench_entities_terrain(Trial *trial, Error *error);
bool bench_entities_mutual(Trial *trial, Error *error);
bool bench_mesh(Trial *trial, Error *error);
bool bench_editor_open(Trial *trial, Error *error);
bool bench_editor_open_large(Trial *trial, Error *error);
bool bench_editor_edit(Trial *trial, Error *error);
bool bench_editor_edit_large(Trial *trial, Error *error);
bool bench_minimap(Trial *trial, Error *error);
bool bench_churn(Trial *trial, Error *error);
bool bench_load(Trial *trial, Error *error);
bool bench_import(Trial *trial, Error *error);
bool bench_air(Trial *trial, Error *error);
bool bench_fluids(Trial *trial, Error *error);
bool bench_station_rest(Trial *trial, Error *error);
bool bench_station_crisis(Trial *trial, Error *error);
bool bench_npcs(Trial *trial, Error *error);
bool bench_players(Trial *trial, Error *error);
bool bench_players_crowd(Trial *trial, Error *error);
bool bench_players_planet(Trial *trial, Error *error);
bool bench_creatures(Trial *trial, Error *error);
bool bench_recording(Trial *trial, Error *error);
bool bench_seek(Trial *trial, Error *error);
