// fps-planet-128, fps-planet-256 and mapgen.
#include "homestead.h"
#include "playing.h"

#include "base/os_usage.h"
#include "sim/lighting.h"
#include "world/land.h"
#include "world/skylight.h"

#define TURN_SECONDS 8.0
#define PATIENCE_SECONDS 60.0
// Places are tried this far apart, in squares around the spawn, and judged by a survey of this
// stride.
enum { SPOT_SPACING = 40, SPOT_RINGS = 100, SPOT_STRIDE = 6, SPOT_CLEARING = 4 };
// What must be within that survey; the first two are of its 1,024 columns.
enum { LEAST_WATER = 100, MOST_WATER = 300, LEAST_RISE = 20, LEAST_TREES = 100 };
// In blocks: there is some water this near, and no hill blocks the view from nearer than this.
enum { SHORE_WITHIN = 32, OPEN_WITHIN = 20 };
// So many must be in one frame.
enum { LEAST_CREATURES = 12 };

// On grass a little above the water, with hills, trees and that water around. It sets the height.
static bool is_scenic(const Grid *grid, Int3 *cell) {
    enum { HALF = CHUNK_SIDE / 2, MIDDLE = HALF * CHUNK_SIDE + HALF };
    LandSurvey survey;
    land_survey(grid->land, cell->x - HALF * SPOT_STRIDE, cell->z - HALF * SPOT_STRIDE, SPOT_STRIDE,
                &survey);
    cell->y = survey.ground[MIDDLE];
    int wet = 0, near_wet = 0, in_the_way = 0;
    for (int i = 0; i < LAYER_CELLS; i++) {
        bool is_wet = survey.water[i] > survey.ground[i];
        wet += is_wet;
        double away = hypot(i % CHUNK_SIDE - HALF, (i >> CHUNK_BITS) - HALF) * SPOT_STRIDE;
        near_wet += is_wet && away < SHORE_WITHIN;
        in_the_way += survey.ground[i] > cell->y + 1 && away < OPEN_WITHIN;
    }
    if (wet < LEAST_WATER || wet > MOST_WATER || !near_wet || in_the_way ||
        survey.highest < cell->y + LEAST_RISE || cell->y < survey.water[MIDDLE] + 3 ||
        !grid_block(grid, survey.top[MIDDLE])->tint || survey.rough[MIDDLE] > 0 ||
        survey.roof[MIDDLE] >= cell->y)
        return false;
    LandThings things = {0};
    land_things(grid->land, &survey, &things);
    NameId tree = content_find(grid->content, KIND_TAG, "tree");
    int trees = 0;
    bool clear = true;
    VEC_EACH (thing, &things) {
        trees += archetype_has_tag(&grid->content->archetypes[thing->archetype], tree);
        clear &= abs(thing->cell.x - cell->x) + abs(thing->cell.z - cell->z) > SPOT_CLEARING;
    }
    VEC_FREE(&things);
    return clear && trees >= LEAST_TREES;
}

static bool find_scenery(const Sim *sim, Int3 *cell, Error *error) {
    for (int32_t ring = 0; ring < SPOT_RINGS; ring++) {
        Cells square = {int3(-ring, 0, -ring), int3(ring, 0, ring)};
        BOX_EACH (at, square) {
            *cell = int3(at.x * SPOT_SPACING, 0, at.z * SPOT_SPACING);
            if (MAX(abs(at.x), abs(at.z)) == ring && is_scenic(sim->grid, cell))
                return true;
        }
    }
    return error_set(error, "this land has no place with hills, trees, grass and water");
}

static bool turn_round(Trial *trial, Game *game, Sim *sim, Error *error) {
    Int3 cell = {0};
    Tally loading = {0}, tally = {0};
    bool ok = find_scenery(sim, &cell, error) && playing_put(game, sim, cell_foot(cell), error) &&
              homestead_build(sim, cell, error);
    game->last_frame = os_seconds();
    while (ok && !(view_complete(game->view) &&
                   vec3_distance(game->view->scene.camera.eye, cell_foot(cell)) < 3))
        ok = playing_frame(game, &loading, error) &&
             (loading.seconds < PATIENCE_SECONDS || error_set(error, "the view never loaded"));
    ok = ok && homestead_stock(sim, cell, error);
    bool saw_water = false;
    size_t most_pieces = 0, most_creatures = 0;
    while (ok && tally.seconds < TURN_SECONDS) {
        game->connection->controls.yaw = 360 * tally.seconds / TURN_SECONDS;
        ok = playing_frame(game, &tally, error);
        saw_water |= game->view->scene.layers[LAYER_GLASS].count > 0;
        size_t pieces = 0, creatures = 0;
        VEC_EACH (instance, &game->view->scene.models.instances) {
            pieces += instance->cage != CAGE_NONE;
            creatures += instance->cage == CAGE_NONE && instance->pose >= 0;
        }
        most_pieces = MAX(most_pieces, pieces);
        most_creatures = MAX(most_creatures, creatures);
    }
    ok = ok && ((saw_water && tally.quads > 100 * tally.frames) ||
                error_set(error, "wrong result: it drew %.0f quads, and %s water", tally.quads,
                          saw_water ? "some" : "no"));
    ok = ok && ((most_pieces >= HOMESTEAD_PIECES / 4 && most_creatures >= LEAST_CREATURES) ||
                error_set(error, "wrong result: it drew at most %zu pieces and %zu creatures",
                          most_pieces, most_creatures));
    if (ok) {
        buffer_print(
            &trial->note,
            "at %d %d %d, with up to %zu pieces and %zu creatures drawn, and a peak of %.0f MiB",
            cell.x, cell.y, cell.z, most_pieces, most_creatures, os_peak_mebibytes());
        playing_report(trial, game, &tally);
    }
    VEC_FREE(&loading.frame_seconds);
    VEC_FREE(&tally.frame_seconds);
    return ok;
}

static bool turn_round_far(Trial *trial, Game *game, Sim *sim, Error *error) {
    game->display->preferences.settings.range = FAR_RANGE;
    return turn_round(trial, game, sim, error);
}

bool bench_fps_planet_128(Trial *trial, Error *error) {
    _Static_assert(VIEW_RANGE == 128, "the usual range is the one that is measured");
    Options options = playing_on_planet(trial->options);
    return playing_run(trial, &options, turn_round, error);
}

bool bench_fps_planet_256(Trial *trial, Error *error) {
    Options options = playing_on_planet(trial->options);
    return playing_run(trial, &options, turn_round_far, error);
}

// The band is that of Luanti's benchmark. It is made in whole chunks, of which only it is counted.
enum { BAND_BOTTOM = -32, BAND_TOP = 47, BAND_COLUMNS = 64 };

typedef struct {
    Lights *lights;
    LandThings things;
    size_t thing_count, bright, dark_caves;
} Band;

static void generate_column(Band *band, Int3 at) {
    Grid *grid = band->lights->grid;
    const LandSurvey *survey = grid_survey(grid, at);
    for (at.y = BAND_BOTTOM >> CHUNK_BITS; at.y <= BAND_TOP >> CHUNK_BITS; at.y++)
        grid_adopt(grid, land_generate(grid->land, survey, at));
    band->things.count = 0;
    land_things(grid->land, survey, &band->things);
    band->thing_count += band->things.count;
    sky_cover(band->lights, at, land_ceiling(grid->land, survey));
}

// Reading the light of one line of cells lights the whole chunks that they are in.
static bool light_column(Band *band, Int3 at, Error *error) {
    for (Int3 cell = int3(at.x * CHUNK_SIDE, BAND_BOTTOM, at.z * CHUNK_SIDE); cell.y <= BAND_TOP;
         cell.y++) {
        int sky = lights_at(band->lights, cell) >> RGBS_SKY;
        bool opaque = grid_opaque(band->lights->grid, cell);
        if (sky && opaque)
            return error_set(error, "wrong result: a solid block is lit");
        band->bright += sky == LIGHT_MAX;
        band->dark_caves += !sky && !opaque;
    }
    return true;
}

// Row by row, letting go of those behind, as the game does. The light of the edge needs one more
// column all round, which is not counted either.
static bool make_band(Band *band, Error *error) {
    Grid *grid = band->lights->grid;
    bool ok = true;
    for (int32_t z = -1; ok && z <= BAND_COLUMNS; z++) {
        for (int32_t x = -1; x <= BAND_COLUMNS; x++)
            generate_column(band, int3(x, 0, z));
        for (int32_t x = 0; ok && z > 0 && x < BAND_COLUMNS; x++)
            ok = light_column(band, int3(x, 0, z - 1), error);
        Cells row = {int3(0, -CHUNK_SIDE, z), int3(BAND_COLUMNS - 1, CHUNK_SIDE, z)};
        grid->pinned = cells_grow(row, 1);
        grid_trim(grid, NULL, 0, 0);
        lights_trim(band->lights, row);
    }
    return ok && ((band->thing_count && band->bright && band->dark_caves) ||
                  error_set(error, "wrong result: it lacks trees, daylight or dark caves"));
}

bool bench_mapgen(Trial *trial, Error *error) {
    Options options = playing_on_planet(trial->options);
    Host host;
    if (!host_open(&host, &options, NULL, 0, error))
        return false;
    Band band = {.lights = sim_lights(host.sim)};
    double start = os_cpu_seconds(), side = BAND_COLUMNS * CHUNK_SIDE;
    bool ok = make_band(&band, error);
    trial->value = side * side * (BAND_TOP - BAND_BOTTOM + 1) / (os_cpu_seconds() - start);
    buffer_print(&trial->note, "%.0f blocks a side, with %zu trees and rocks", side,
                 band.thing_count);
    VEC_FREE(&band.things);
    host_close(&host);
    return ok;
}
