// render/relief.h: a square of a land as heights and colours. Any thread may make one.
#pragma once
#include "render/facets.h"
#include "world/land.h"

// A tile has 32 cells a side, each 2 to the power of its level wide. It is known by its place among
// those of its level, with the level for Y. It is culled by patches, and hides what is behind it by
// plots.
enum { PATCH_CELLS = 8, TILE_PATCHES = 4, PLOT_CELLS = 4, TILE_PLOTS = 8 };

static inline int32_t tile_side(Int3 at) {
    return CHUNK_SIDE << at.y;
}

static inline Int3 tile_origin(Int3 at) {
    return int3(at.x * tile_side(at), 0, at.z * tile_side(at));
}

static inline Int3 tile_holding(Int3 cell, int level) {
    return int3(cell.x >> (CHUNK_BITS + level), level, cell.z >> (CHUNK_BITS + level));
}

// Trees cast shade on tiles up to this level.
enum { SHADY_LEVEL = 1 };

// Heights are kept in 16 bits, so from afar nothing is seen of what is built beyond this.
enum { RELIEF_HEIGHT_LIMIT = 30000 };

// The heights between which there are blocks with air under them.
typedef struct {
    int16_t bottom, top;
} Overhang;

// By Z and then X. Heights are those of the first cell above.
typedef struct {
    Int3 at;
    int16_t ground[LAYER_CELLS], water[LAYER_CELLS];
    int16_t solid[LAYER_CELLS]; // with the water, or what is built on it: this casts the shadows
    Overhang overhangs[LAYER_CELLS]; // of what is built, up to SHADY_LEVEL
    bool overhung;
    CellValue top[LAYER_CELLS], soil[LAYER_CELLS];
    Climate climate[LAYER_CELLS];
    int32_t lowest, ceiling; // of the land as it was made
    int32_t highest;         // of `solid`
    LandThings things;       // up to SHADY_LEVEL
} Relief;

// The index of the cell that is so many blocks from its origin, or of the nearest.
static inline int relief_index(const Relief *relief, int32_t x, int32_t z) {
    return CLAMP(z >> relief->at.y, 0, CHUNK_MASK) * CHUNK_SIDE +
           CLAMP(x >> relief->at.y, 0, CHUNK_MASK);
}

// Where the top of a cell is drawn, when it is drawn coarsely.
static inline int relief_surface(const Relief *relief, int index) {
    return MAX(relief->ground[index], relief->water[index]);
}

typedef VEC(Chunk *) Chunks;
// A copy of its blocks, for another thread. Give it to chunk_free.
Chunk *chunk_copy_blocks(const Chunk *chunk);

// `edited` are the world's own chunks in the tile. `built` gets chunks that draw only what stands
// above the ground, which the caller frees; it may be NULL.
void relief_make(Relief *relief, const Land *land, Int3 at, const Chunks *edited, Chunks *built);
