// world/skylight.h: the light of a land's sky. A cell with no opaque block above it has LIGHT_MAX,
// and any other has that less the shortest path from such a cell. It is worked out afresh from the
// blocks, a chunk at a time, so neither the order of edits nor that of loading can matter.
// All but sky_level are for the grid's own thread.
#pragma once
#include "world/lights.h"

// A chunk's light takes in one more cell on every side.
enum { SKY_SIDE = CHUNK_SIDE + 2, SKY_MARGIN = 16 };

// Bit b of each level is bit SKY_MARGIN + x of [b][z + 1].
typedef struct {
    uint64_t bits[FLOOD_BITS][SKY_SIDE];
} SkyLayer;

typedef struct {
    int low, high; // its layers, from the chunk's origin: below it is dark, and from `high` bright
    SkyLayer layers[];
} SkyChunk;

// `local` is from the chunk's origin, and may be a cell outside it.
static inline int sky_level(const SkyChunk *sky, Int3 local) {
    if (local.y < sky->low || local.y >= sky->high)
        return local.y < sky->low ? 0 : LIGHT_MAX;
    const SkyLayer *layer = &sky->layers[local.y - sky->low];
    int level = 0;
    for (int bit = 0; bit < FLOOD_BITS; bit++)
        level |= (int)(layer->bits[bit][local.z + 1] >> (SKY_MARGIN + local.x) & 1) << bit;
    return level;
}

// Tells of the land's ceiling over a column that has just been loaded, which saves a survey.
void sky_cover(Lights *lights, Int3 at, int32_t ceiling);
// It may load the land around the chunk, and holds until the lights are next updated or trimmed.
const SkyChunk *sky_chunk(const Lights *lights, Int3 at);
// NULL unless that has been asked for since it last changed.
const SkyChunk *sky_known(const Lights *lights, Int3 at);

// The rest is for lights.c.

// Forgets what a change to these cells of one chunk may have left wrong, and returns where that is.
Cells sky_spoil(Lights *lights, Cells cells);
// Forgets all that is known outside these chunks.
void sky_keep(Lights *lights, Cells chunks);
