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
    PLANE_TAKEN,                            // 1 where the thing that the land put there is gone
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
    uint32_t solid[CHUNK_SIDE], opaque[CHUNK_SIDE], drawn[CHUNK_SIDE], airtight[CHUNK_SIDE],
        liquid[CHUNK_SIDE];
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
    WATCH_LAND,
    WATCH_FLOORS,
    WATCH_COUNT
} Watcher;

typedef struct {
    Int3 at; // in chunks
    Layer *layers[CHUNK_SIDE];
    Details *details;
    Cells changed[WATCH_COUNT];
    bool touched; // it has been written to; if not, it is only a copy of the land
} Chunk;

// Every layer is that one.
Chunk *chunk_create(Int3 at, Layer *layer);
void chunk_free(Chunk *chunk);

typedef struct Land Land;

// A block, a pane or a piece of conduit that has been written over.
typedef struct {
    Int3 cell;
    Plane plane;
    CellValue was;
} Loss;
typedef VEC(Loss) Losses;
enum { LOSS_LIMIT = 4096 };

enum { RING_SIDE = 16, RING_HEIGHT = 4 };

typedef struct {
    const Content *content;
    // Blocks, sprites and pieces start as the content's; a name from a missing pack is added after
    // those.
    Names blocks, sprites, areas, pieces, taken;
    // What the world is where it has not been written to, or NULL for nothing at all.
    Land *land;
    struct LandSurvey *surveys; // the last few
    size_t copies;              // how many chunks are loaded and untouched
    Cells pinned;               // grid_trim leaves these chunks
    bool has_liquid;            // or may have
    Table chunks;
    Chunk *ring[RING_HEIGHT][RING_SIDE]
               [RING_SIDE]; // the newest chunk for each place, to skip hashing
    VEC(Layer *) uniform;   // by block
    Cells bounds;           // of all that has ever been written; on a land, in whole chunks
    bool watched[WATCH_COUNT];
    VEC(Int3) changes[WATCH_COUNT];
    bool notes_losses;
    Losses losses;       // the first LOSS_LIMIT since whoever asked for them emptied it
    Losses *overwritten; // or NULL; it gets every value that changes, in any plane, zeros too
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

// Makes the land's copy of a chunk that is not loaded, there and then.
const Chunk *grid_load(const Grid *grid, Int3 at);

// NULL if it is not in memory.
static inline const Chunk *grid_loaded(const Grid *grid, Int3 at) {
    const Chunk *chunk =
        grid->ring[at.y & (RING_HEIGHT - 1)][at.z & (RING_SIDE - 1)][at.x & (RING_SIDE - 1)];
    return chunk && int3_equal(chunk->at, at) ? chunk : table_pointer(&grid->chunks, int3_key(at));
}

// NULL where there is no land and nothing was ever written. On a land, this and all that reads
// cells may load a chunk, so another thread may only read where all is loaded already.
static inline const Chunk *grid_chunk(const Grid *grid, Int3 at) {
    const Chunk *chunk = grid_loaded(grid, at);
    return chunk || !grid->land ? chunk : grid_load(grid, at);
}

// NULL is all zeros.
static inline const Values *chunk_values(const Chunk *chunk, Plane plane, int y) {
    if (plane == PLANE_BLOCK)
        return &chunk->layers[y]->blocks;
    return chunk->details ? chunk->details->planes[plane - 1][y] : NULL;
}

static inline CellValue grid_get(const Grid *grid, Plane plane, Int3 cell) {
    Int3 at = int3_shift(cell, CHUNK_BITS); // a land has only blocks
    const Chunk *chunk = plane == PLANE_BLOCK ? grid_chunk(grid, at) : grid_loaded(grid, at);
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

static inline bool grid_liquid(const Grid *grid, Int3 cell) {
    return grid->has_liquid &&
           grid_layer(grid, cell)->liquid[cell.z & CHUNK_MASK] >> (cell.x & CHUNK_MASK) & 1;
}

// A layer that is all one block. It lives as long as the grid.
Layer *grid_uniform_layer(Grid *grid, CellValue block);

// Takes over the land, and forgets the copies of any that it had before.
void grid_set_land(Grid *grid, Land *land);
// The survey of a chunk's columns, which holds until the next call.
const struct LandSurvey *grid_survey(const Grid *grid, Int3 at);
// Takes over a chunk of its land, unless that is loaded already.
void grid_adopt(Grid *grid, Chunk *chunk);
// Forgets the copies that are not pinned, and are further than `reach` chunks from all of these.
void grid_trim(Grid *grid, const Int3 *chunks, size_t count, int32_t reach);
// Makes a chunk part of the world's own state, as a write would.
void grid_touch(Grid *grid, Int3 at);

void grid_fill(Grid *grid, Plane plane, Cells cells, CellValue value);
void grid_set(Grid *grid, Plane plane, Int3 cell, CellValue value);
// With the paint on its faces.
void grid_remove_block(Grid *grid, Int3 cell);
bool grid_any_solid(const Grid *grid, Cells cells);
// Forgets a chunk, which then reads as nothing, or as the land.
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
