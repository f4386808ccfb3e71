// render/bricks.h: one chunk of near land, as 4x4x4 bricks: what is drawn in each, and which ways
// sight can pass between them. A set of bricks is a word, with bit x + 4z + 16y for each.
#pragma once
#include "render/relief.h"

enum { BRICK_BITS = 3, BRICK_SIDE = 8, CHUNK_BRICKS = 4, NOT_OPEN = UINT8_MAX };

// The bit of the brick that holds a cell of the chunk, or of the nearest.
static inline int brick_of(Int3 local) {
    Int3 at = int3_shift(local, BRICK_BITS);
    return CLAMP(at.x, 0, CHUNK_BRICKS - 1) + 4 * CLAMP(at.z, 0, CHUNK_BRICKS - 1) +
           16 * CLAMP(at.y, 0, CHUNK_BRICKS - 1);
}

typedef struct {
    Sheaf sheaf; // by the brick that each looks into, or the nearest
    uint64_t
        open[AXIS_COUNT]; // those that sight can enter from the west, from below or from the north
    // The lowest layer in which a plot has an open cell, by the brick's Y and the plot's Z and X.
    uint8_t floors[CHUNK_BRICKS][TILE_PLOTS][TILE_PLOTS];
} Bricks;

// The scratch space for one thread.
typedef struct {
    Mesher *mesher;
    Quads quads;
    Facets facets;
    VEC(uint8_t) groups;
} Kiln;

Kiln kiln_make(void);
void kiln_free(Kiln *kiln);

typedef struct {
    const Lights *lights;
    const TintTable *tints;
    const Relief *relief; // of its column
    Int3 at;
    int32_t cut;
} BrickOrder;

// It needs what mesher_run does.
void bricks_make(Bricks *bricks, Kiln *kiln, BrickOrder order);
// For a chunk with nothing in it.
void bricks_empty(Bricks *bricks);

// Sight only goes away from the eye, whose brick is given from the chunk's first.
// Spreads it from some bricks to all that it can get to in the chunk.
uint64_t bricks_spread(const Bricks *bricks, uint64_t reached, Int3 eye);
// Those of the next chunk against whose sides it comes, when it leaves these by that face.
uint64_t bricks_beyond(uint64_t reached, Face face, Int3 eye);
