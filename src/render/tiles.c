#include "render/tiles.h"

#include "render/horizon.h"
#include "render/nearby.h"

// A tile is kept this share further off than it is first wanted, so that none flickers.
#define SLACK 1.12
// How many times further off one behind the eye counts as being.
#define BEHIND 2.5
enum { BATCH_LIMIT = 16, LEVEL_LIMIT = 8 };

// One job for a worker: a tile, or some chunks of a column.
typedef struct Errand {
    double urgency;
    Int3 at;
    bool is_column;
    int32_t low, high; // of a column, in chunks
    bool with_surface;
    int32_t ceiling;
    Chunks chunks; // a column's; or copies of a tile's edited ones
    Relief *relief;
    Sheaf sheaf;
} Errand;

Tiles *tiles_create(Lights *lights, const TintTable *tints, int threads) {
    Tiles *tiles = NEW(Tiles);
    Grid *grid = lights->grid;
    tiles->lights = lights;
    tiles->land = land_hold(grid->land);
    tiles->palette = (Palette){swatches_make(grid->content), land_water(grid->land)};
    swatches_follow(&tiles->palette.swatches, tints);
    tiles->workers = workers_create(MAX(threads, 1));
    return tiles;
}

static void free_relief(Relief *relief) {
    if (relief)
        VEC_FREE(&relief->things);
    free(relief);
}

static void free_tile(Tile *tile) {
    free_relief(tile->relief);
    free(tile->shadow);
    VEC_FREE(&tile->plain.facets);
    VEC_FREE(&tile->lit.facets);
    VEC_EACH (chunk, &tile->chunks)
        near_chunk_free(*chunk);
    VEC_FREE(&tile->chunks);
    free(tile);
}

static void free_chunks(Chunks *chunks) {
    VEC_EACH (chunk, chunks)
        chunk_free(*chunk);
    VEC_FREE(chunks);
}

static void end_batch(Tiles *tiles) {
    VEC_EACH (errand, &tiles->batch) {
        free_chunks(&errand->chunks);
        free_relief(errand->relief);
        VEC_FREE(&errand->sheaf.facets);
    }
    tiles->batch.count = 0;
}

void tiles_destroy(Tiles *tiles) {
    if (!tiles)
        return;
    workers_wait(tiles->workers);
    workers_destroy(tiles->workers);
    end_batch(tiles);
    TABLE_EACH (entry, &tiles->all)
        free_tile(entry->pointer);
    table_free(&tiles->all);
    table_free(&tiles->edited);
    VEC_FREE(&tiles->roots);
    VEC_FREE(&tiles->near);
    VEC_FREE(&tiles->wanted);
    VEC_FREE(&tiles->batch);
    swatches_free(&tiles->palette.swatches);
    land_release(tiles->land);
    free(tiles);
}

static void generate_column(const Land *land, Errand *errand) {
    LandSurvey survey;
    land_survey(land, chunk_origin(errand->at).x, chunk_origin(errand->at).z, 1, &survey);
    errand->ceiling = land_ceiling(land, &survey);
    int32_t lowest = survey.lowest >> CHUNK_BITS,
            highest = errand->with_surface ? (errand->ceiling - 1) >> CHUNK_BITS : lowest - 1;
    for (int32_t y = errand->low; y <= errand->high; y++)
        VEC_PUSH(&errand->chunks,
                 land_generate(land, &survey, int3(errand->at.x, y, errand->at.z)));
    for (int32_t y = lowest; y <= highest; y++)
        if (y < errand->low || y > errand->high)
            VEC_PUSH(&errand->chunks,
                     land_generate(land, &survey, int3(errand->at.x, y, errand->at.z)));
}

static void run_errand(void *context, size_t index, int worker) {
    (void)worker;
    const Tiles *tiles = context;
    Errand *errand = &tiles->batch.items[index];
    if (errand->is_column) {
        generate_column(tiles->land, errand);
        return;
    }
    Chunks built = {0};
    relief_make(errand->relief = NEW(Relief), tiles->land, errand->at, &errand->chunks,
                errand->at.y ? &built : NULL);
    if (errand->at.y)
        coarse_mesh(&tiles->palette, errand->relief, &built, &errand->sheaf);
    free_chunks(&built);
}

static void take_tile(Tiles *tiles, Errand *errand) {
    Tile *tile = table_pointer(&tiles->all, int3_key(errand->at));
    if (!tile)
        return;
    Errand old = {.relief = tile->relief, .sheaf = tile->plain};
    tile->relief = errand->relief;
    tile->plain = errand->sheaf;
    tile->lit_by = 0;
    tiles->changed = tiles->frame + 1;
    errand->relief = old.relief;
    errand->sheaf = old.sheaf;
}

void tiles_collect(Tiles *tiles, bool wait) {
    if (!tiles->batch.count || (!wait && workers_busy(tiles->workers)))
        return;
    workers_wait(tiles->workers);
    VEC_EACH (errand, &tiles->batch) {
        if (!errand->is_column)
            take_tile(tiles, errand);
        while (errand->is_column && errand->chunks.count)
            grid_adopt(tiles->lights->grid, errand->chunks.items[--errand->chunks.count]);
        if (errand->with_surface)
            sky_cover(tiles->lights, errand->at, errand->ceiling);
    }
    end_batch(tiles);
}

static int quarter_of(Int3 part) {
    return (part.z & 1) * 2 + (part.x & 1);
}

bool tiles_note(Tiles *tiles, Cells cells) {
    Int3 at = int3_shift(cells.min, CHUNK_BITS);
    const Chunk *chunk = grid_loaded(tiles->lights->grid, at);
    if (chunk && chunk->touched)
        table_set_number(&tiles->edited, int3_key(at), 1);
    else if (table_number(&tiles->edited, int3_key(at)))
        table_remove(&tiles->edited, int3_key(at));
    else
        return false;
    for (int level = 0; level < LEVEL_LIMIT; level++) {
        Tile *tile = table_pointer(&tiles->all, int3_key(tile_holding(cells.min, level)));
        if (tile)
            tile->stale |= (uint8_t)(1 << quarter_of(tile_holding(cells.min, level - 1)));
    }
    return true;
}

static Square square_of(const Outlook *outlook, Int3 at) {
    Vec3 corner = vec3_sub(vec3_of(tile_origin(at)), outlook->eye);
    return (Square){(float)corner.x, (float)corner.z, (float)tile_side(at)};
}

double outlook_urgency(const Outlook *outlook, Int3 tile) {
    Square square = square_of(outlook, tile);
    double ahead = (square.x + square.side / 2) * outlook->forward.x +
                   (square.z + square.side / 2) * outlook->forward.z;
    // Of two as near, the coarser is shown first.
    return square_distance(square) * (ahead < -square.side / 2 ? BEHIND : 1) - tile.y;
}

// The distance within which there are tiles of a level.
static double reach_of(const Outlook *outlook, int level) {
    return outlook->near * (1 << level);
}

// NULL if it is not wanted.
static Tile *choose(Tiles *tiles, const Outlook *outlook, Int3 at, bool covered) {
    Tile *tile = table_pointer(&tiles->all, int3_key(at));
    double distance = square_distance(square_of(outlook, at));
    if (distance > MIN(reach_of(outlook, at.y), outlook->range) * (tile ? SLACK : 1))
        return NULL;
    if (!tile)
        table_set_pointer(&tiles->all, int3_key(at),
                          tile = memory_copy(&(Tile){.at = at}, sizeof *tile));
    tile->chosen = tiles->frame;
    if (!covered && !tile->relief)
        tiles->gap = MIN(tiles->gap, distance);
    uint8_t shown = at.y ? 0 : UINT8_MAX;
    for (int i = 0; at.y && i < 4; i++) {
        Tile *part = choose(tiles, outlook, int3(2 * at.x + i % 2, at.y - 1, 2 * at.z + i / 2),
                            covered || tile->relief);
        bool ready = part && (at.y > 1 ? part->relief != NULL : part->whole);
        tile->parts[i] = ready || !tile->relief ? part : NULL;
        shown |= (uint8_t)(!part << i);
    }
    if (!at.y)
        VEC_PUSH(&tiles->near, tile);
    if (!tile->relief || tile->stale & shown)
        VEC_PUSH(&tiles->wanted, (Errand){.urgency = outlook_urgency(outlook, at), .at = at});
    return tile;
}

static Tile *first_unwanted(const Tiles *tiles) {
    TABLE_EACH (entry, &tiles->all)
        if (((Tile *)entry->pointer)->chosen != tiles->frame)
            return entry->pointer;
    return NULL;
}

void tiles_choose(Tiles *tiles, const Outlook *outlook) {
    tiles->frame++;
    tiles->roots.count = tiles->near.count = tiles->wanted.count = 0;
    tiles->gap = INFINITY;
    int level = 0;
    while (reach_of(outlook, level) < outlook->range && level < LEVEL_LIMIT - 1)
        level++;
    Int3 eye = vec3_cell(outlook->eye), middle = tile_holding(eye, level);
    int32_t half = (int32_t)(outlook->range * SLACK) / tile_side(middle) + 1, count = 2 * half + 1;
    for (int i = 0; i < count * count; i++) {
        Tile *root = choose(tiles, outlook,
                            int3(middle.x - half + outward(i % count, count, half), level,
                                 middle.z - half + outward(i / count, count, half)),
                            false);
        if (root)
            VEC_PUSH(&tiles->roots, root);
    }
    for (Tile *tile; (tile = first_unwanted(tiles));) {
        table_remove(&tiles->all, int3_key(tile->at));
        free_tile(tile);
    }
}

static void want_chunk(Tiles *tiles, Int3 at, double urgency) {
    VEC_EACH (errand, &tiles->wanted) {
        if (errand->is_column && errand->at.x == at.x && errand->at.z == at.z &&
            at.y >= errand->low - 1 && at.y <= errand->high + 1) {
            errand->low = MIN(errand->low, at.y);
            errand->high = MAX(errand->high, at.y);
            errand->urgency = MIN(errand->urgency, urgency);
            return;
        }
    }
    // The sky's light needs the surface of a column, however far off that is.
    bool is_new = !grid_loaded(tiles->lights->grid, int3_step(at, FACE_TOP)) &&
                  !grid_loaded(tiles->lights->grid, int3_step(at, FACE_BOTTOM));
    VEC_PUSH(&tiles->wanted, (Errand){urgency, at, true, at.y, at.y, .with_surface = is_new});
}

bool tiles_fetch(Tiles *tiles, Int3 at, double urgency) {
    Cells around = cells_around(at, 1);
    bool loaded = true;
    BOX_EACH (other, around) {
        if (!grid_loaded(tiles->lights->grid, other)) {
            want_chunk(tiles, other, urgency);
            loaded = false;
        }
    }
    return loaded;
}

static void copy_edits(Tiles *tiles, Errand *errand) {
    ((Tile *)table_pointer(&tiles->all, int3_key(errand->at)))->stale = 0;
    TABLE_EACH (entry, &tiles->edited) {
        Int3 at = int3_from_key(entry->key);
        if (int3_equal(tile_holding(chunk_origin(at), errand->at.y), errand->at) &&
            abs(chunk_origin(at).y) < RELIEF_HEIGHT_LIMIT)
            VEC_PUSH(&errand->chunks, chunk_copy_blocks(grid_loaded(tiles->lights->grid, at)));
    }
}

void tiles_dispatch(Tiles *tiles) {
    if (tiles->batch.count)
        return;
    while (tiles->batch.count < BATCH_LIMIT && tiles->wanted.count) {
        Errand *first = tiles->wanted.items;
        VEC_EACH (errand, &tiles->wanted)
            first = errand->urgency < first->urgency ? errand : first;
        if (!first->is_column)
            copy_edits(tiles, first);
        VEC_PUSH(&tiles->batch, *first);
        *first = tiles->wanted.items[--tiles->wanted.count];
    }
    if (tiles->batch.count)
        workers_start(tiles->workers, run_errand, tiles, tiles->batch.count);
}

bool tiles_idle(const Tiles *tiles) {
    return !tiles->wanted.count && !tiles->batch.count;
}

const Tile *tiles_find(const Tiles *tiles, Int3 at) {
    for (; tiles->roots.count && at.y <= tiles->roots.items[0]->at.y;
         at = int3(at.x >> 1, at.y + 1, at.z >> 1)) {
        const Tile *tile = table_pointer(&tiles->all, int3_key(at));
        if (tile && tile->relief)
            return tile;
    }
    return NULL;
}

const Tile *tiles_shown(const Tiles *tiles, Int3 cell) {
    if (!tiles->roots.count)
        return NULL;
    const Tile *tile =
        table_pointer(&tiles->all, int3_key(tile_holding(cell, tiles->roots.items[0]->at.y)));
    for (const Tile *part = tile; part;
         part = tile->parts[quarter_of(tile_holding(cell, tile->at.y - 1))])
        tile = part;
    return tile;
}
