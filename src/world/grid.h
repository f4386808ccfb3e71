// world/grid.h: the blocks of a world, and what lies on and between their faces.
#pragma once
#include "content/content.h"

enum { CHUNK_BITS = 5, CHUNK_SIDE = 32, CHUNK_MASK = 31, LAYER_CELLS = CHUNK_SIDE * CHUNK_SIDE };

// Each plane holds one name for every cell, and 0 by default.
typedef enum {
    PLANE_BLOCK,
    PLANE_SPRITE,                           // + Face: the sprite painted on that face of the block
    PLANE_PANE = PLANE_SPRITE + FACE_COUNT, // + Axis: the block that the pane on the cell's west,
                                            // bottom or north face is made of
    PLANE_AREA = PLANE_PANE + AXIS_COUNT,   // on a floor block: the room above it
    PLANE_CONDUIT,                          // + lane: a piece, as world/pieces.h describes
    PLANE_COUNT = PLANE_CONDUIT + LANE_COUNT
} Plane;

typedef uint16_t CellValue;

// One height of one plane of a chunk, by [z][x].
typedef struct {
    CellValue at[CHUNK_SIDE][CHUNK_SIDE];
} Values;

// One height of a chunk's blocks. Bit x of each row [z] repeats a fact about that block.
typedef struct {
    Values blocks;
    uint32_t solid[CHUNK_SIDE], opaque[CHUNK_SIDE], drawn[CHUNK_SIDE], airtight[CHUNK_SIDE];
    bool shared; // all one block, and owned by the grid
} Layer;

// The planes other than blocks, by [plane - 1][y]. NULL is all zeros.
typedef struct {
    Values *planes[PLANE_COUNT - 1][CHUNK_SIDE];
} Details;

// Everything that follows changes to a world has its own marks.
typedef enum {
    WATCH_HASH,
    WATCH_SAVE,
    WATCH_NETWORK,
    WATCH_LIGHT,
    WATCH_PICTURE,
    WATCH_AIR,
    WATCH_CONDUITS,
    WATCH_COUNT
} Watcher;

typedef struct {
    Int3 at; // in chunks
    Layer *layers[CHUNK_SIDE];
    Details *details;
    Cells changed[WATCH_COUNT];
} Chunk;

enum { RING_SIDE = 16, RING_HEIGHT = 4 };

typedef struct {
    const Content *content;
    // Blocks, sprites and pieces start as the content's; a name from a missing pack is added after
    // those.
    Names blocks, sprites, areas, pieces;
    Table chunks;
    Chunk *ring[RING_HEIGHT][RING_SIDE]
               [RING_SIDE]; // the newest chunk for each place, to skip hashing
    VEC(Layer *) uniform;   // by block
    Cells bounds;           // of all that it has ever held
    bool watched[WATCH_COUNT];
    VEC(Int3) changes[WATCH_COUNT];
} Grid;

Grid *grid_create(const Content *content);
void grid_destroy(Grid *grid);

const char *grid_name(const Grid *grid, Plane plane, CellValue value);
// The value for a name in a plane, whether or not the content knows it. Fails past 65,535 names.
bool grid_intern(Grid *grid, Plane plane, Slice name, CellValue *value, Error *error);
// A block from a missing pack is solid and opaque.
const Block *grid_block(const Grid *grid, CellValue block);

static inline Int3 chunk_origin(Int3 at) {
    return int3(at.x * CHUNK_SIDE, at.y * CHUNK_SIDE, at.z * CHUNK_SIDE);
}

static inline Cells chunk_cells(Int3 at) {
    Int3 origin = chunk_origin(at);
    return (Cells){origin, int3_add(origin, int3(CHUNK_MASK, CHUNK_MASK, CHUNK_MASK))};
}

// NULL where nothing was ever written.
static inline const Chunk *grid_chunk(const Grid *grid, Int3 at) {
    const Chunk *chunk =
        grid->ring[at.y & (RING_HEIGHT - 1)][at.z & (RING_SIDE - 1)][at.x & (RING_SIDE - 1)];
    return chunk && int3_equal(chunk->at, at) ? chunk : table_pointer(&grid->chunks, int3_key(at));
}

// NULL is all zeros.
static inline const Values *chunk_values(const Chunk *chunk, Plane plane, int y) {
    if (plane == PLANE_BLOCK)
        return &chunk->layers[y]->blocks;
    return chunk->details ? chunk->details->planes[plane - 1][y] : NULL;
}

static inline CellValue grid_get(const Grid *grid, Plane plane, Int3 cell) {
    const Chunk *chunk = grid_chunk(grid, int3_shift(cell, CHUNK_BITS));
    const Values *values = chunk ? chunk_values(chunk, plane, cell.y & CHUNK_MASK) : NULL;
    return values ? values->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] : 0;
}

// The layer that holds a cell; one full of nothing where there is no chunk.
static inline const Layer *grid_layer(const Grid *grid, Int3 cell) {
    const Chunk *chunk = grid_chunk(grid, int3_shift(cell, CHUNK_BITS));
    return chunk ? chunk->layers[cell.y & CHUNK_MASK] : grid->uniform.items[0];
}

static inline bool grid_solid(const Grid *grid, Int3 cell) {
    return grid_layer(grid, cell)->solid[cell.z & CHUNK_MASK] >> (cell.x & CHUNK_MASK) & 1;
}

static inline bool grid_opaque(const Grid *grid, Int3 cell) {
    return grid_layer(grid, cell)->opaque[cell.z & CHUNK_MASK] >> (cell.x & CHUNK_MASK) & 1;
}

void grid_fill(Grid *grid, Plane plane, Cells cells, CellValue value);
void grid_set(Grid *grid, Plane plane, Int3 cell, CellValue value);
// Forgets a chunk, which then reads as nothing.
void grid_drop(Grid *grid, Int3 at);

// The pane on any face of a cell.
CellValue grid_pane(const Grid *grid, Int3 cell, Face face);
void grid_set_pane(Grid *grid, Int3 cell, Face face, CellValue block);
// The area that a cell is in, or 0; and its name.
CellValue grid_area_value(const Grid *grid, Int3 cell);
const char *grid_area(const Grid *grid, Int3 cell);

// Starts keeping marks for a watcher. Everything that is there counts as changed.
void grid_watch(Grid *grid, Watcher watcher);
void grid_mark(Grid *grid, Watcher watcher, Int3 at);
// Takes the changed cells of one chunk. Returns false when there are no more.
bool grid_take_change(Grid *grid, Watcher watcher, Cells *cells);
