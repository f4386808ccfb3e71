// Adding light is taking a maximum, which can be repeated freely. So to mend a box of cells, it is
// enough to darken it and shine every lamp that can reach it again.
#include "world/land.h"
#include "world/shine.h"
#include "world/skylight.h"

// Whoever asks about more of the sky than this, and never trims, starts afresh.
enum { SKY_CHUNK_LIMIT = 4096 };

Lights *lights_create(Grid *grid) {
    Lights *lights = NEW(Lights);
    lights->grid = grid;
    grid_watch(grid, WATCH_LIGHT);
    return lights;
}

static void free_chunk(LightChunk *chunk) {
    for (int y = 0; y < CHUNK_SIDE; y++)
        free(chunk->layers[y]);
    VEC_FREE(&chunk->lamps);
    free(chunk);
}

void lights_destroy(Lights *lights) {
    if (!lights)
        return;
    TABLE_EACH (entry, &lights->chunks)
        free_chunk(entry->pointer);
    table_free_pointers(&lights->roofs);
    table_free_pointers(&lights->skies);
    land_release(lights->land);
    table_free(&lights->chunks);
    table_free(&lights->lamp_counts);
    table_free(&lights->shade_counts);
    VEC_FREE(&lights->stale);
    VEC_FREE(&lights->added);
    VEC_FREE(&lights->removed);
    VEC_FREE(&lights->queue);
    VEC_FREE(&lights->changes);
    free(lights);
}

static Key lamp_key(Int3 cell, Rgbs color) {
    Key key = int3_key(cell);
    key.high |= (uint64_t)color << 32;
    return key;
}

// Returns whether the count left or reached zero.
static bool count_passes_zero(Table *counts, Key key, bool up) {
    return table_count(counts, key, up) == up;
}

static void make_stale(Lights *lights, LightChunk *chunk, Cells cells) {
    if (cells_empty(chunk->stale) && !cells_empty(cells))
        VEC_PUSH(&lights->stale, chunk);
    chunk->stale = cells_union(chunk->stale, cells);
}

void lights_add_lamp(Lights *lights, Int3 cell, Rgbs color) {
    if (!count_passes_zero(&lights->lamp_counts, lamp_key(cell, color), true))
        return;
    LightChunk *chunk = lights_chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    VEC_PUSH(&chunk->lamps, (Lamp){.cell = cell, .color = color});
    VEC_PUSH(&lights->added, (Lamp){.cell = cell, .color = color});
}

void lights_remove_lamp(Lights *lights, Int3 cell, Rgbs color) {
    if (!count_passes_zero(&lights->lamp_counts, lamp_key(cell, color), false))
        return;
    LightChunk *chunk = lights_chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    VEC_EACH (lamp, &chunk->lamps) {
        if (int3_equal(lamp->cell, cell) && lamp->color == color) {
            VEC_PUSH(&lights->removed, *lamp);
            *lamp = chunk->lamps.items[--chunk->lamps.count];
            return;
        }
    }
}

static void note_change(Lights *lights, Cells cells) {
    if (lights->watched && !cells_empty(cells))
        VEC_PUSH(&lights->changes, cells);
}

static void change_shade(Lights *lights, Int3 cell, bool added) {
    if (!count_passes_zero(&lights->shade_counts, int3_key(cell), added))
        return;
    LightChunk *chunk = lights_chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    chunk->shade[cell.y & CHUNK_MASK][cell.z & CHUNK_MASK] ^= 1U << (cell.x & CHUNK_MASK);
    make_stale(lights, chunk, cells_around(cell, LIGHT_REACH));
    note_change(lights, sky_spoil(lights, (Cells){cell, cell}));
}

void lights_add_shade(Lights *lights, Int3 cell) {
    change_shade(lights, cell, true);
}

void lights_remove_shade(Lights *lights, Int3 cell) {
    change_shade(lights, cell, false);
}

static void darken_and_queue(Lights *lights, Cells cells) {
    Cells chunks = cells_shift(cells_grow(cells, LIGHT_REACH), CHUNK_BITS);
    bool any = false;
    BOX_EACH (at, chunks) {
        LightChunk *chunk = table_pointer(&lights->chunks, int3_key(at));
        if (!chunk)
            continue;
        any = true;
        Cells part = cells_overlap(cells, chunk_cells(at));
        if (!cells_empty(part))
            shine_darken(chunk, part);
        VEC_EACH (lamp, &chunk->lamps) {
            if (!lamp->queued && cells_distance(cells, lamp->cell) <= lamp_reach(*lamp)) {
                lamp->queued = true;
                VEC_PUSH(&lights->queue, lamp);
            }
        }
    }
    if (any)
        note_change(lights, cells);
}

// Any block may differ in another land.
static void follow_land(Lights *lights) {
    if (lights->land == lights->grid->land)
        return;
    land_release(lights->land);
    lights->land = land_hold(lights->grid->land);
    sky_keep(lights, cells_none());
    TABLE_EACH (entry, &lights->chunks)
        make_stale(lights, entry->pointer, cells_grow(chunk_cells(int3_from_key(entry->key)), 1));
}

void lights_update(Lights *lights) {
    follow_land(lights);
    if (!lights->watched && lights->skies.count > SKY_CHUNK_LIMIT)
        sky_keep(lights, cells_none());
    // Among many lamps, each is the brightest in only a few cells.
    VEC_EACH (lamp, &lights->removed)
        make_stale(lights, lights_chunk_for(lights, int3_shift(lamp->cell, CHUNK_BITS)),
                   shine_claimed(lights, *lamp));
    for (Cells cells; grid_take_change(lights->grid, WATCH_LIGHT, &cells);) {
        darken_and_queue(lights, cells_grow(cells, LIGHT_REACH));
        note_change(lights, sky_spoil(lights, cells));
    }
    VEC_EACH (chunk, &lights->stale) {
        darken_and_queue(lights, (*chunk)->stale);
        (*chunk)->stale = cells_none();
    }
    VEC_EACH (lamp, &lights->queue) {
        (*lamp)->queued = false;
        shine_lamp(lights, **lamp);
    }
    VEC_EACH (lamp, &lights->added) {
        if (table_number(&lights->lamp_counts, lamp_key(lamp->cell, lamp->color))) {
            shine_lamp(lights, *lamp);
            note_change(lights, lamp_cells(*lamp));
        }
    }
    lights->stale.count = lights->queue.count = lights->added.count = lights->removed.count = 0;
}

static bool is_unused(const LightChunk *chunk) {
    static const Values dark;
    static const uint32_t no_shade[CHUNK_SIDE][CHUNK_SIDE];
    bool unused = !chunk->lamps.count && cells_empty(chunk->stale) &&
                  memcmp(chunk->shade, no_shade, sizeof no_shade) == 0;
    for (int y = 0; unused && y < CHUNK_SIDE; y++)
        unused = !chunk->layers[y] || memcmp(chunk->layers[y], &dark, sizeof dark) == 0;
    return unused;
}

void lights_trim(Lights *lights, Cells kept) {
    sky_keep(lights, kept);
    VEC(Key) unused = {0};
    TABLE_EACH (entry, &lights->chunks)
        if (is_unused(entry->pointer))
            VEC_PUSH(&unused, entry->key);
    VEC_EACH (key, &unused) {
        free_chunk(table_pointer(&lights->chunks, *key));
        table_remove(&lights->chunks, *key);
    }
    VEC_FREE(&unused);
}

Rgbs lights_at(const Lights *lights, Int3 cell) {
    Int3 at = int3_shift(cell, CHUNK_BITS);
    int sky =
        lights->grid->land ? sky_level(sky_chunk(lights, at), int3_sub(cell, chunk_origin(at))) : 0;
    return (Rgbs)(lights_of_lamps(lights, cell) | sky << RGBS_SKY);
}

Rgbs lights_of_lamps(const Lights *lights, Int3 cell) {
    const LightChunk *chunk = lights_chunk(lights, int3_shift(cell, CHUNK_BITS));
    const Values *layer = chunk ? chunk->layers[cell.y & CHUNK_MASK] : NULL;
    return layer ? layer->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] : 0;
}

bool lights_shaded(const Lights *lights, Int3 cell) {
    return table_number(&lights->shade_counts, int3_key(cell)) != 0;
}
