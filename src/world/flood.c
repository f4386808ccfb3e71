// Spreads from one cell a step at a time, a whole row of cells to a word.
#include "world/lights.h"

// With a margin of empty rows, so that every row has neighbours.
enum { MARGIN = 16 };
typedef struct {
    _Alignas(64) uint32_t rows[MARGIN + CHUNK_SIDE * CHUNK_SIDE + MARGIN];
} Mask;

ALWAYS_INLINE uint32_t *mask_layer(Mask *mask, int y) {
    return &mask->rows[MARGIN + y * CHUNK_SIDE];
}

ALWAYS_INLINE void close_chunk(const Lights *lights, Int3 at, Cells window, Int3 corner,
                               Mask *open) {
    static const uint32_t no_shade[CHUNK_SIDE];
    const Chunk *chunk = grid_chunk(lights->grid, at);
    const LightChunk *light = lights_chunk(lights, at);
    Cells part = cells_overlap(window, chunk_cells(at));
    int shift = chunk_origin(at).x - corner.x, left = MAX(shift, 0), right = MAX(-shift, 0);
    int first = part.min.z & CHUNK_MASK, count = part.max.z - part.min.z + 1;
    for (int32_t y = part.min.y; (chunk || light) && y <= part.max.y; y++) {
        const uint32_t *opaque = chunk ? chunk->layers[y & CHUNK_MASK]->opaque : no_shade;
        const uint32_t *shade = light ? light->shade[y & CHUNK_MASK] : no_shade;
        uint32_t *restrict rows = mask_layer(open, y - corner.y) + (part.min.z - corner.z);
        for (int i = 0; i < count; i++)
            rows[i] &= ~((opaque[first + i] | shade[first + i]) << left >> right);
    }
}

// Spreads one layer from `from` into `to`. Returns whether any cell is new.
ALWAYS_INLINE bool spread(const uint32_t *restrict from, uint32_t *restrict to,
                          uint32_t *restrict open, uint32_t (*restrict bits)[CHUNK_SIDE],
                          const uint32_t cleared[FLOOD_BITS]) {
    uint32_t any = 0;
    for (int z = 0; z < CHUNK_SIDE; z++) {
        uint32_t reached = (from[z] << 1 | from[z] >> 1 | from[z - 1] | from[z + 1] |
                            from[z - CHUNK_SIDE] | from[z + CHUNK_SIDE]) &
                           open[z];
        to[z] = reached;
        open[z] ^= reached;
        for (int bit = 0; bit < FLOOD_BITS; bit++)
            bits[bit][z] ^= reached & cleared[bit];
        any |= reached;
    }
    return any != 0;
}

VECTOR_CLONES
static void flood_from(const Lights *lights, Int3 centre, int32_t reach, Flood *flood) {
    Int3 corner = cells_around(centre, FLOOD_CENTRE).min;
    Cells window = cells_around(centre, reach), chunks = cells_shift(window, CHUNK_BITS);
    Mask open, fronts[2];
    memset(&open, 0xff, sizeof open);
    BOX_EACH (at, chunks)
        close_chunk(lights, at, window, corner, &open);

    uint32_t start = 1U << FLOOD_CENTRE;
    if (!(mask_layer(&open, FLOOD_CENTRE)[FLOOD_CENTRE] & start))
        return;
    memset(fronts, 0, sizeof fronts);
    memset(flood->bits[FLOOD_CENTRE - reach], 0xff,
           (size_t)(2 * reach + 1) * sizeof flood->bits[0]);
    mask_layer(&open, FLOOD_CENTRE)[FLOOD_CENTRE] ^= start;
    mask_layer(&fronts[0], FLOOD_CENTRE)[FLOOD_CENTRE] = start;
    for (int bit = 0; bit < FLOOD_BITS; bit++)
        flood->bits[FLOOD_CENTRE][bit][FLOOD_CENTRE] ^= start;

    flood->low = flood->high = FLOOD_CENTRE;
    for (int distance = 1; distance <= reach; distance++) {
        uint32_t cleared[FLOOD_BITS];
        for (int bit = 0; bit < FLOOD_BITS; bit++)
            cleared[bit] = distance >> bit & 1 ? 0 : UINT32_MAX;
        for (int y = flood->low - 1, last = flood->high + 1; y <= last; y++) {
            if (spread(mask_layer(&fronts[~distance & 1], y), mask_layer(&fronts[distance & 1], y),
                       mask_layer(&open, y), flood->bits[y], cleared)) {
                flood->low = MIN(flood->low, y);
                flood->high = MAX(flood->high, y);
            }
        }
    }
}

void lights_flood(const Lights *lights, Int3 centre, int32_t reach, Flood *flood) {
    flood->centre = centre;
    flood->reach = CLAMP(reach, 0, LIGHT_REACH);
    flood->low = FLOOD_CENTRE + 1;
    flood->high = FLOOD_CENTRE;
    flood_from(lights, centre, flood->reach, flood);
}

int flood_distance(const Flood *flood, Int3 cell) {
    Cells window = cells_around(flood->centre, FLOOD_CENTRE);
    if (!cells_contain(window, cell))
        return LIGHT_MAX;
    Int3 at = int3_sub(cell, window.min);
    if (at.y < flood->low || at.y > flood->high)
        return LIGHT_MAX;
    int distance = 0;
    for (int bit = 0; bit < FLOOD_BITS; bit++)
        distance |= (int)(flood->bits[at.y][bit][at.z] >> at.x & 1) << bit;
    return distance;
}
