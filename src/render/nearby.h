// render/nearby.h: the chunks of the tiles of level 0. Sight spreads through their bricks from the
// eye, and only those that it comes to are generated, meshed and drawn.
#pragma once
#include "render/bricks.h"
#include "render/tiles.h"

struct NearChunk {
    Tile *tile;
    Int3 at;
    Bricks bricks;
    Sheaf lit;
    uint64_t lit_by;        // the `cast` of its tile that `lit` is from, or 0
    uint64_t reached, seen; // the bricks that sight gets into, and those whose facets may show
    bool meshed, stale, queued;
};

void near_chunk_free(NearChunk *chunk);

typedef struct {
    NearChunk *chunk;
    double urgency;
} Unmeshed;

typedef struct {
    Lights *lights;
    Tiles *tiles;
    int32_t cut;
    Workers *workers;
    VEC(Kiln) kilns;
    VEC(NearChunk *) queue;
    VEC(Unmeshed) unmeshed;
    uint64_t meshes_built;
    bool sees_sky;
    double gap; // how far it is to the nearest chunk that is wanted and not meshed as it is now
} Nearby;

Nearby nearby_make(Lights *lights, Tiles *tiles, int32_t cut, int threads);
void nearby_free(Nearby *nearby);

// Blocks or light have changed there.
void nearby_spoil(Nearby *nearby, Cells cells);
// Spreads sight; or for a plan, sees all of the surface. Then meshes a few of the chunks that need
// it, and asks the tiles for what the others lack.
void nearby_update(Nearby *nearby, const Outlook *outlook, bool plan);
// No ray that can be seen along crosses a plot of a tile below this height.
double nearby_floor(const Tile *tile, int x, int z);
