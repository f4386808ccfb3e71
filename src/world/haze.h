// world/haze.h: what can be seen and heard of the air in each cell. It is all that a client is told
// about air.
#pragma once
#include "world/grid.h"

enum { HAZE_LEVELS = 4 };

// A mark is one of these. Fire and gas add a level, from 0 for faint up to HAZE_LEVELS - 1, and gas
// also adds HAZE_LEVELS times its number.
typedef enum {
    HAZE_OUTSIDE, // the world's open air, or no air at all: a block or a shut door
    HAZE_VACUUM,
    HAZE_CLEAR,
    HAZE_FIRE = HAZE_LEVELS,
    HAZE_GAS = HAZE_FIRE,
} HazeMark;

// One height of one chunk, by [z][x].
typedef struct {
    uint8_t at[CHUNK_SIDE][CHUNK_SIDE];
} HazeMarks;

typedef struct {
    HazeMarks marks;
    bool shows; // it has fire or gas
} HazeLayer;

typedef struct {
    Int3 layer;
    HazeMarks before;
} HazeChange;

typedef struct {
    Table layers; // the key of layer_of -> HazeLayer
    bool watched;
    VEC(HazeChange) changes; // if watched; the watcher empties it
} Haze;

// Names one height of one chunk: X and Z in chunks, and Y in blocks.
static inline Int3 layer_of(Int3 cell) {
    return int3(cell.x >> CHUNK_BITS, cell.y, cell.z >> CHUNK_BITS);
}

static inline Int3 layer_origin(Int3 layer) {
    return int3(layer.x * CHUNK_SIDE, layer.y, layer.z * CHUNK_SIDE);
}

void haze_free(Haze *haze);
// Marks that are all HAZE_OUTSIDE take the layer away.
void haze_put(Haze *haze, Int3 layer, const HazeMarks *marks);
const HazeMarks *haze_marks(const Haze *haze, Int3 layer);
uint8_t haze_at(const Haze *haze, Int3 cell);
