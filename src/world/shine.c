#include "world/shine.h"

enum { LANES = 16, CHANNELS = 3, SKY_BITS = 0xf000 };

int32_t lamp_reach(Lamp lamp) {
    Int3 levels = rgbs_color(lamp.color);
    return MAX(MAX(levels.x, levels.y), MAX(levels.z, 1)) - 1;
}

Cells lamp_cells(Lamp lamp) {
    return cells_around(lamp.cell, lamp_reach(lamp));
}

LightChunk *lights_chunk_for(Lights *lights, Int3 at) {
    LightChunk *chunk = table_pointer(&lights->chunks, int3_key(at));
    if (!chunk) {
        chunk = NEW(LightChunk);
        chunk->stale = cells_none();
        table_set_pointer(&lights->chunks, int3_key(at), chunk);
    }
    return chunk;
}

static const uint16_t lane_bits[LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

// Bit `lane` of distances[b] is bit b of how far that cell is from the lamp.
ALWAYS_INLINE int16_t level_given(const uint16_t distances[FLOOD_BITS], int lane, int32_t level) {
    int16_t distance = 0;
    for (int bit = 0; bit < FLOOD_BITS; bit++)
        distance |= (int16_t)(distances[bit] & lane_bits[lane] ? 1 << bit : 0);
    return (int16_t)((int16_t)level - distance);
}

ALWAYS_INLINE void brighten(Rgbs *restrict cells, const uint16_t distances[FLOOD_BITS],
                            Int3 color) {
#pragma GCC unroll 1 // so that it becomes one vector operation instead of being taken apart
    for (int i = 0; i < LANES; i++) {
        Rgbs result = cells[i] & SKY_BITS;
        for (int channel = 0; channel < CHANNELS; channel++) {
            int16_t old = (int16_t)(cells[i] >> 4 * channel & LIGHT_MAX);
            int16_t given = level_given(distances, i, color.on[channel]);
            result |= (Rgbs)(MAX(old, given) << 4 * channel);
        }
        cells[i] = result;
    }
}

// Returns a bit for each cell to which the lamp gives all that it has of some channel.
ALWAYS_INLINE uint16_t claim(const Rgbs *restrict cells, const uint16_t distances[FLOOD_BITS],
                             Int3 color) {
    uint16_t lanes[LANES];
#pragma GCC unroll 1
    for (int i = 0; i < LANES; i++) {
        int16_t lead = -1;
        for (int channel = 0; channel < CHANNELS; channel++) {
            int16_t old = (int16_t)(cells[i] >> 4 * channel & LIGHT_MAX);
            int16_t ahead =
                (int16_t)(level_given(distances, i, color.on[channel]) - (int16_t)MAX(old, 1));
            lead = MAX(lead, ahead);
        }
        lanes[i] = lane_bits[i] & (uint16_t) ~(lead >> 15);
    }
    uint64_t words[LANES / 4];
    memcpy(words, lanes, sizeof words);
    uint64_t all = words[0] | words[1] | words[2] | words[3];
    return (uint16_t)(all | all >> 16 | all >> 32 | all >> 48);
}

// Brightens the cells of one row; or if `claims`, only returns a bit for each that is the lamp's.
ALWAYS_INLINE uint32_t visit_row(Rgbs *row, uint32_t near[FLOOD_BITS][CHUNK_SIDE], int z,
                                 uint32_t reached, Int3 color, bool claims) {
    uint32_t claimed = 0;
    for (int x = 0; x < CHUNK_SIDE; x += LANES) {
        if (!(uint16_t)(reached >> x))
            continue;
        uint16_t distances[FLOOD_BITS];
        for (int bit = 0; bit < FLOOD_BITS; bit++)
            distances[bit] = (uint16_t)(~near[bit][z] >> x);
        if (claims)
            claimed |= (uint32_t)claim(row + x, distances, color) << x;
        else
            brighten(row + x, distances, color);
    }
    return claimed;
}

// If there is a `claimed`, it grows to hold the lamp's own cells, and no light changes.
VECTOR_CLONES
static void visit_chunk(Lights *lights, const Flood *flood, Int3 color, Cells part,
                        Cells *claimed) {
    Int3 corner = cells_around(flood->centre, FLOOD_CENTRE).min,
         at = int3_shift(part.min, CHUNK_BITS);
    int32_t west = chunk_origin(at).x, left = MAX(corner.x - west, 0),
            right = MAX(west - corner.x, 0);
    LightChunk *chunk = NULL;
    for (int32_t y = part.min.y; y <= part.max.y; y++) {
        // Turned over, so that the zeros which shifting brings in mean "beyond reach".
        uint32_t near[FLOOD_BITS][CHUNK_SIDE], reached[CHUNK_SIDE], columns = 0, rows = 0;
        for (int z = 0; z < CHUNK_SIDE; z++) {
            reached[z] = 0;
            for (int bit = 0; bit < FLOOD_BITS; bit++)
                reached[z] |= near[bit][z] = ~flood->bits[y - corner.y][bit][z] << left >> right;
        }
        for (int z = part.min.z - corner.z; z <= part.max.z - corner.z; z++) {
            if (!reached[z])
                continue;
            chunk = chunk ? chunk : lights_chunk_for(lights, at);
            Values **layer = &chunk->layers[y & CHUNK_MASK];
            *layer = *layer ? *layer : NEW(Values);
            uint32_t own = visit_row((*layer)->at[(z + corner.z) & CHUNK_MASK], near, z, reached[z],
                                     color, claimed != NULL);
            columns |= own;
            rows |= (uint32_t)(own != 0) << z;
        }
        if (claimed && rows)
            *claimed = cells_union(*claimed, (Cells){int3(west + __builtin_ctz(columns), y,
                                                          corner.z + __builtin_ctz(rows)),
                                                     int3(west + 31 - __builtin_clz(columns), y,
                                                          corner.z + 31 - __builtin_clz(rows))});
    }
}

static void visit(Lights *lights, Lamp lamp, Cells *claimed) {
    Flood flood;
    lights_flood(lights, lamp.cell, lamp_reach(lamp), &flood);
    if (flood.low > flood.high)
        return;
    Cells lit = lamp_cells(lamp);
    lit.min.y = lamp.cell.y - FLOOD_CENTRE + flood.low;
    lit.max.y = lamp.cell.y - FLOOD_CENTRE + flood.high;
    Cells chunks = cells_shift(lit, CHUNK_BITS);
    BOX_EACH (at, chunks)
        visit_chunk(lights, &flood, rgbs_color(lamp.color), cells_overlap(lit, chunk_cells(at)),
                    claimed);
}

void shine_lamp(Lights *lights, Lamp lamp) {
    visit(lights, lamp, NULL);
}

Cells shine_claimed(Lights *lights, Lamp lamp) {
    Cells claimed = cells_none();
    visit(lights, lamp, &claimed);
    return claimed;
}

VECTOR_CLONES
static void darken(LightChunk *chunk, Cells part) {
    Rgbs kept[CHUNK_SIDE];
    for (int x = 0; x < CHUNK_SIDE; x++)
        kept[x] =
            x < (part.min.x & CHUNK_MASK) || x > (part.max.x & CHUNK_MASK) ? UINT16_MAX : SKY_BITS;
    for (int y = part.min.y & CHUNK_MASK; y <= (part.max.y & CHUNK_MASK); y++) {
        Values *layer = chunk->layers[y];
        for (int z = part.min.z & CHUNK_MASK; layer && z <= (part.max.z & CHUNK_MASK); z++)
#pragma GCC unroll 1
            for (int x = 0; x < CHUNK_SIDE; x++)
                layer->at[z][x] &= kept[x];
    }
}

void shine_darken(LightChunk *chunk, Cells part) {
    darken(chunk, part);
}
