#include "render/landscape.h"

#include "render/nearby.h"
#include "render/vista.h"

// Every block is drawn within a distance that grows with the range, between these.
#define LEAST_NEAR 40.0
#define MOST_NEAR 80.0
// The first frame in a place waits for what is this near.
#define AWAITED 12.0
// Degrees that the sun moves before a shadow is cast again, and before that is hurried.
#define SUN_STEP 0.25
#define SUN_JUMP 3.0
// Shadows cast in a frame, usually and when hurried; and the blocks that they grow by in one.
enum { CAST_BUDGET = 1, HURRIED_CAST_BUDGET = 8, SHADOW_GROWTH = 8 };
// Deeper than this, the sea hides its bed.
enum { SEA_SEEN_TO = 8 };
// Chunks that are kept above and below the eye.
enum { KEPT_HEIGHT = 48 };

struct Landscape {
    Lights *lights;
    Tiles *tiles;
    Nearby nearby;
    Casters casters;
    Slabs scratch;
    Vec3 eye;
    Sunbeam beam;
    Cells kept; // the chunks that it has pinned
    bool complete;
};

Landscape *landscape_create(Lights *lights, const TintTable *tints, Casters casters, int32_t cut,
                            int threads) {
    Landscape *landscape = NEW(Landscape);
    landscape->lights = lights;
    landscape->casters = casters;
    landscape->tiles = tiles_create(lights, tints, threads);
    landscape->nearby = nearby_make(lights, landscape->tiles, cut, threads);
    lights->watched = true;
    grid_watch(lights->grid, WATCH_PICTURE);
    return landscape;
}

void landscape_destroy(Landscape *landscape) {
    if (!landscape)
        return;
    nearby_free(&landscape->nearby);
    tiles_destroy(landscape->tiles);
    VEC_FREE(&landscape->scratch);
    free(landscape);
}

bool landscape_is_current(const Landscape *landscape, const TintTable *tints) {
    const Tiles *tiles = landscape->tiles;
    const Grid *grid = landscape->lights->grid;
    size_t count = names_count(&grid->content->names[KIND_TINT]);
    return tiles->land == grid->land &&
           memcmp(tints, tiles->palette.swatches.tints, count * sizeof *tints) == 0;
}

static void take_changes(Landscape *landscape) {
    Lights *lights = landscape->lights;
    for (Cells cells; grid_take_change(lights->grid, WATCH_PICTURE, &cells);)
        if (tiles_note(landscape->tiles, cells))
            nearby_spoil(&landscape->nearby, cells);
    VEC_EACH (cells, &lights->changes)
        nearby_spoil(&landscape->nearby, *cells);
    lights->changes.count = 0;
}

// Chunks are kept for one more all round than the near tiles, which is what meshing those reads.
static void trim(Landscape *landscape, const Outlook *outlook) {
    Grid *grid = landscape->lights->grid;
    Int3 eye = int3_shift(vec3_cell(outlook->eye), CHUNK_BITS);
    Cells kept = {eye, eye};
    VEC_EACH (tile, &landscape->tiles->near)
        kept = cells_union(kept, cells_around((*tile)->at, 0));
    kept.min.y = eye.y - KEPT_HEIGHT;
    kept.max.y = eye.y + KEPT_HEIGHT;
    VEC_EACH (tile, &landscape->tiles->near)
        VEC_EACH (chunk, &(*tile)->chunks)
            kept = cells_union(kept, cells_around((*chunk)->at, 0));
    if (int3_equal(kept.min, landscape->kept.min) && int3_equal(kept.max, landscape->kept.max))
        return;
    landscape->kept = kept;
    grid->pinned = cells_grow(kept, 1);
    grid_trim(grid, NULL, 0, 0);
    lights_trim(landscape->lights, kept);
}

static const Relief *find_relief(const void *tiles, Int3 at) {
    const Tile *tile = tiles_find(tiles, at);
    return tile ? tile->relief : NULL;
}

static void cast(Landscape *landscape, Tile *tile) {
    tile->shadow = tile->shadow ? tile->shadow : NEW(Shadow);
    tile->cast = landscape->tiles->frame;
    tile->reshade = false;
    shadow_cast(tile->shadow, tile->relief, landscape->beam,
                (Atlas){landscape->casters, &landscape->scratch, find_relief, landscape->tiles});
}

static bool sun_has_moved(const Landscape *landscape, const Tile *tile, double degrees) {
    return vec3_distance(tile->shadow->beam.caster, landscape->beam.caster) >
           degrees * RADIANS_PER_DEGREE;
}

// Casts those of new and of built on tiles, and returns the one that has been out of date for
// longest.
static Tile *find_old_shadow(Landscape *landscape) {
    Tile *oldest = NULL;
    TABLE_EACH (entry, &landscape->tiles->all) {
        Tile *tile = entry->pointer;
        if (tile->relief && (!tile->shadow || tile->reshade))
            cast(landscape, tile);
        if (!tile->relief || (oldest && oldest->cast <= tile->cast))
            continue;
        if (tile->shadow->beam.length != landscape->beam.length ||
            (landscape->beam.length > 0 &&
             (tile->cast < landscape->tiles->changed || sun_has_moved(landscape, tile, SUN_STEP))))
            oldest = tile;
    }
    return oldest;
}

// Rays reach no further than the land that has come. Returns whether all is up to date.
static bool cast_shadows(Landscape *landscape, const Scene *scene) {
    double wanted = scene->daylight.has_sun ? scene->camera.shadows : 0,
           length = landscape->beam.length;
    length = MIN(MIN(wanted, length + SHADOW_GROWTH), MAX(length, landscape->tiles->gap));
    landscape->beam = (Sunbeam){scene->daylight.caster, length};
    Tile *tile = find_old_shadow(landscape);
    bool hurried =
        tile && (tile->shadow->beam.length != length || sun_has_moved(landscape, tile, SUN_JUMP));
    for (int left = hurried ? HURRIED_CAST_BUDGET : CAST_BUDGET; tile && left; left--) {
        cast(landscape, tile);
        tile = find_old_shadow(landscape);
    }
    return length == wanted && !hurried && (!tile || tile->cast >= landscape->tiles->changed);
}

static void work(Landscape *landscape, const Outlook *outlook, bool plan, bool wait) {
    tiles_collect(landscape->tiles, wait);
    take_changes(landscape);
    tiles_choose(landscape->tiles, outlook);
    trim(landscape, outlook);
    nearby_update(&landscape->nearby, outlook, plan);
    tiles_dispatch(landscape->tiles);
}

static bool has_footing(const Landscape *landscape) {
    const Tile *tile = tiles_shown(landscape->tiles, vec3_cell(landscape->eye));
    return tile && tile->relief;
}

void landscape_update(Landscape *landscape, const Scene *scene) {
    const Camera *camera = &scene->camera;
    bool plan = camera->span != 0;
    Outlook outlook = {camera->eye, yaw_direction(camera->yaw), camera->range,
                       plan ? camera->range
                            : CLAMP(24 + camera->range / 8.0, LEAST_NEAR, MOST_NEAR)};
    landscape->eye = camera->eye;
    work(landscape, &outlook, plan, false);
    if (!has_footing(landscape)) {
        while (landscape->nearby.gap < AWAITED)
            work(landscape, &outlook, plan, true);
        work(landscape, &outlook, plan, false); // which shows them
    }
    bool shadowed = cast_shadows(landscape, scene);
    landscape->complete = shadowed && tiles_idle(landscape->tiles) && isinf(landscape->nearby.gap);
}

void landscape_reshade(Landscape *landscape, Box box) {
    Cells cells = box_cells(box_grow(box, SHADE_REACH));
    for (int level = 0; level <= SHADY_LEVEL; level++) {
        Cells tiles = {tile_holding(cells.min, level), tile_holding(cells.max, level)};
        BOX_EACH (at, tiles) {
            Tile *tile = table_pointer(&landscape->tiles->all, int3_key(at));
            if (tile)
                tile->reshade = true;
        }
    }
}

// A ray that falls more steeply than this meets the ground within the range.
static double sky_floor(const Landscape *landscape, const Scene *scene) {
    double drop = 1;
    if (!isinf(landscape->tiles->gap) || scene->daylight.submerged)
        return 0;
    VEC_EACH (root, &landscape->tiles->roots)
        if ((*root)->relief)
            drop = MAX(drop, landscape->eye.y - MAX((*root)->relief->lowest, -SEA_SEEN_TO));
    return atan2(drop, 0.9 * scene->camera.range) / RADIANS_PER_DEGREE;
}

void landscape_draw(Landscape *landscape, const Sight *sight, Scene *scene) {
    scene->landscape = landscape;
    scene->shows_sky = landscape->nearby.sees_sky;
    scene->sky_floor = sky_floor(landscape, scene);
    vista_draw(&landscape->nearby, sight, scene);
}

bool landscape_complete(const Landscape *landscape) {
    return landscape->complete;
}

uint64_t landscape_meshes_built(const Landscape *landscape) {
    return landscape->nearby.meshes_built;
}

// Where no sky light is known, whatever is not well under the ground is taken to be out of doors.
Sunshine landscape_sunshine(const Landscape *landscape, Vec3 position) {
    Int3 cell = vec3_cell(position), at = int3_shift(cell, CHUNK_BITS);
    const Tile *tile = tiles_find(landscape->tiles, tile_holding(cell, 0));
    if (!tile)
        return (Sunshine){1, 1};
    Vec3 point = vec3_sub(position, vec3_of(tile_origin(tile->at)));
    const SkyChunk *sky = tile->at.y ? NULL : sky_known(landscape->lights, at);
    int ground = tile->relief->ground[relief_index(tile->relief, (int)point.x, (int)point.z)];
    return (Sunshine){sky ? (float)sky_level(sky, int3_sub(cell, chunk_origin(at))) / LIGHT_MAX
                          : (float)(cell.y + 4 + (3 << tile->at.y) >= ground),
                      shadow_sunlit(tile->shadow, point)};
}

bool landscape_may_see(const Landscape *landscape, Box box) {
    return vista_may_see(landscape->tiles, box_cells(box), (float)(box.max.y - landscape->eye.y));
}
