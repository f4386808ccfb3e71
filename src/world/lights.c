// Adding light is taking a maximum, which can be repeated freely. So to mend a box of cells, it is
// enough to darken it and shine every lamp that can reach it again.
#include "world/lights.h"

Lights *lights_create(Grid *grid) {
    Lights *lights = NEW(Lights);
    lights->grid = grid;
    grid_watch(grid, WATCH_LIGHT);
    return lights;
}

void lights_destroy(Lights *lights) {
    if (!lights)
        return;
    TABLE_EACH (entry, &lights->chunks) {
        LightChunk *chunk = entry->pointer;
        for (int y = 0; y < CHUNK_SIDE; y++)
            free(chunk->layers[y]);
        VEC_FREE(&chunk->lamps);
        free(chunk);
    }
    table_free(&lights->chunks);
    table_free(&lights->lamp_counts);
    table_free(&lights->shade_counts);
    VEC_FREE(&lights->stale);
    VEC_FREE(&lights->added);
    VEC_FREE(&lights->queue);
    VEC_FREE(&lights->changes);
    free(lights);
}

static LightChunk *chunk_for(Lights *lights, Int3 at) {
    LightChunk *chunk = table_pointer(&lights->chunks, int3_key(at));
    if (!chunk) {
        chunk = NEW(LightChunk);
        chunk->stale = cells_none();
        table_set_pointer(&lights->chunks, int3_key(at), chunk);
    }
    return chunk;
}

static int32_t reach_of(Rgbs color) {
    Int3 levels = rgbs_color(color);
    return MAX(MAX(levels.x, levels.y), MAX(levels.z, 1)) - 1;
}

static Cells lamp_cells(Lamp lamp) {
    return cells_around(lamp.cell, reach_of(lamp.color));
}

static Key lamp_key(Int3 cell, Rgbs color) {
    Key key = int3_key(cell);
    key.high |= (uint64_t)color << 32;
    return key;
}

// Returns whether the count left or reached zero.
static bool count_passes_zero(Table *counts, Key key, bool up) {
    uint64_t before = table_number(counts, key), after = up ? before + 1 : before - 1;
    if (after)
        table_set_number(counts, key, after);
    else
        table_remove(counts, key);
    return !before || !after;
}

static void make_stale(Lights *lights, LightChunk *chunk, Cells cells) {
    if (cells_empty(chunk->stale))
        VEC_PUSH(&lights->stale, chunk);
    chunk->stale = cells_union(chunk->stale, cells);
}

void lights_add_lamp(Lights *lights, Int3 cell, Rgbs color) {
    if (!count_passes_zero(&lights->lamp_counts, lamp_key(cell, color), true))
        return;
    LightChunk *chunk = chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    VEC_PUSH(&chunk->lamps, (Lamp){.cell = cell, .color = color});
    VEC_PUSH(&lights->added, (Lamp){.cell = cell, .color = color});
}

void lights_remove_lamp(Lights *lights, Int3 cell, Rgbs color) {
    if (!count_passes_zero(&lights->lamp_counts, lamp_key(cell, color), false))
        return;
    LightChunk *chunk = chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    VEC_EACH (lamp, &chunk->lamps) {
        if (int3_equal(lamp->cell, cell) && lamp->color == color) {
            make_stale(lights, chunk, lamp_cells(*lamp));
            *lamp = chunk->lamps.items[--chunk->lamps.count];
            return;
        }
    }
}

static void change_shade(Lights *lights, Int3 cell, bool added) {
    if (!count_passes_zero(&lights->shade_counts, int3_key(cell), added))
        return;
    LightChunk *chunk = chunk_for(lights, int3_shift(cell, CHUNK_BITS));
    chunk->shade[cell.y & CHUNK_MASK][cell.z & CHUNK_MASK] ^= 1U << (cell.x & CHUNK_MASK);
    make_stale(lights, chunk, cells_around(cell, LIGHT_REACH));
}

void lights_add_shade(Lights *lights, Int3 cell) {
    change_shade(lights, cell, true);
}

void lights_remove_shade(Lights *lights, Int3 cell) {
    change_shade(lights, cell, false);
}

enum { LANES = 16 };

// Brightens 16 cells. Bit i of distances[b] is bit b of how far cell i is from the lamp.
ALWAYS_INLINE void brighten(Rgbs *restrict cells, const uint16_t distances[FLOOD_BITS],
                            Int3 color) {
    static const uint16_t lane_bits[LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
#pragma GCC unroll 1 // so that it becomes one vector operation instead of being taken apart
    for (int i = 0; i < LANES; i++) {
        int16_t distance = 0;
        for (int bit = 0; bit < FLOOD_BITS; bit++)
            distance |= (int16_t)(distances[bit] & lane_bits[i] ? 1 << bit : 0);
        Rgbs result = cells[i] & 0xf000;
        for (int channel = 0; channel < 3; channel++) {
            int16_t old = (int16_t)(cells[i] >> 4 * channel & LIGHT_MAX);
            int16_t given = (int16_t)((int16_t)color.on[channel] - distance);
            result |= (Rgbs)(MAX(old, given) << 4 * channel);
        }
        cells[i] = result;
    }
}

VECTOR_CLONES
static void shine_in_chunk(Lights *lights, const Flood *flood, Int3 color, Int3 at, Cells part) {
    Int3 corner = cells_around(flood->centre, FLOOD_CENTRE).min;
    int shift = corner.x - chunk_origin(at).x, left = MAX(shift, 0), right = MAX(-shift, 0);
    LightChunk *chunk = NULL;
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        // Turned over, so that the zeros which shifting brings in mean "beyond reach".
        uint32_t near[FLOOD_BITS][CHUNK_SIDE], reached[CHUNK_SIDE];
        for (int z = 0; z < CHUNK_SIDE; z++) {
            reached[z] = 0;
            for (int bit = 0; bit < FLOOD_BITS; bit++)
                reached[z] |= near[bit][z] = ~flood->bits[y - corner.y][bit][z] << left >> right;
        }
        for (int z = part.min.z - corner.z; z <= part.max.z - corner.z; z++) {
            if (!reached[z])
                continue;
            chunk = chunk ? chunk : chunk_for(lights, at);
            Values **layer = &chunk->layers[y & CHUNK_MASK];
            *layer = *layer ? *layer : NEW(Values);
            for (int x = 0; x < CHUNK_SIDE; x += LANES) {
                if (!(uint16_t)(reached[z] >> x))
                    continue;
                uint16_t distances[FLOOD_BITS];
                for (int bit = 0; bit < FLOOD_BITS; bit++)
                    distances[bit] = (uint16_t)(~near[bit][z] >> x);
                brighten(&(*layer)->at[(z + corner.z) & CHUNK_MASK][x], distances, color);
            }
        }
    }
}

static void shine(Lights *lights, Lamp lamp) {
    Flood flood;
    lights_flood(lights, lamp.cell, reach_of(lamp.color), &flood);
    if (flood.low > flood.high)
        return;
    Cells lit = lamp_cells(lamp);
    lit.min.y = lamp.cell.y - FLOOD_CENTRE + flood.low;
    lit.max.y = lamp.cell.y - FLOOD_CENTRE + flood.high;
    Cells chunks = cells_shift(lit, CHUNK_BITS);
    BOX_EACH (at, chunks)
        shine_in_chunk(lights, &flood, rgbs_color(lamp.color), at,
                       cells_overlap(lit, chunk_cells(at)));
}

VECTOR_CLONES
static void darken(LightChunk *chunk, Cells part) {
    Rgbs kept[CHUNK_SIDE];
    for (int x = 0; x < CHUNK_SIDE; x++)
        kept[x] = x < (part.min.x & CHUNK_MASK) || x > (part.max.x & CHUNK_MASK) ? 0xffff : 0xf000;
    for (int y = part.min.y & CHUNK_MASK; y <= (part.max.y & CHUNK_MASK); y++) {
        Values *layer = chunk->layers[y];
        for (int z = part.min.z & CHUNK_MASK; layer && z <= (part.max.z & CHUNK_MASK); z++)
#pragma GCC unroll 1
            for (int x = 0; x < CHUNK_SIDE; x++)
                layer->at[z][x] &= kept[x];
    }
}

static void note_change(Lights *lights, Cells cells) {
    if (lights->watched)
        VEC_PUSH(&lights->changes, cells);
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
            darken(chunk, part);
        VEC_EACH (lamp, &chunk->lamps) {
            if (!lamp->queued && !cells_empty(cells_overlap(lamp_cells(*lamp), cells))) {
                lamp->queued = true;
                VEC_PUSH(&lights->queue, lamp);
            }
        }
    }
    if (any)
        note_change(lights, cells);
}

void lights_update(Lights *lights) {
    for (Cells cells; grid_take_change(lights->grid, WATCH_LIGHT, &cells);)
        darken_and_queue(lights, cells_grow(cells, LIGHT_REACH));
    VEC_EACH (chunk, &lights->stale) {
        darken_and_queue(lights, (*chunk)->stale);
        (*chunk)->stale = cells_none();
    }
    VEC_EACH (lamp, &lights->queue) {
        (*lamp)->queued = false;
        shine(lights, **lamp);
    }
    VEC_EACH (lamp, &lights->added) {
        if (table_number(&lights->lamp_counts, lamp_key(lamp->cell, lamp->color))) {
            shine(lights, *lamp);
            note_change(lights, lamp_cells(*lamp));
        }
    }
    lights->stale.count = lights->queue.count = lights->added.count = 0;
}

Rgbs lights_at(const Lights *lights, Int3 cell) {
    const LightChunk *chunk = lights_chunk(lights, int3_shift(cell, CHUNK_BITS));
    const Values *layer = chunk ? chunk->layers[cell.y & CHUNK_MASK] : NULL;
    return layer ? layer->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] : 0;
}

bool lights_shaded(const Lights *lights, Int3 cell) {
    return table_number(&lights->shade_counts, int3_key(cell)) != 0;
}
