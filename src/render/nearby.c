#include "render/nearby.h"

// Chunks meshed in one frame; and how many above and below the eye sight goes.
enum { MESH_BUDGET = 8, HEIGHT_REACH = 40 };
// An edit is shown before anything new.
#define STALE_LEAD 1000.0

void near_chunk_free(NearChunk *chunk) {
    VEC_FREE(&chunk->bricks.sheaf.facets);
    VEC_FREE(&chunk->lit.facets);
    free(chunk);
}

Nearby nearby_make(Lights *lights, Tiles *tiles, int32_t cut, int threads) {
    Nearby nearby = {
        .lights = lights, .tiles = tiles, .cut = cut, .workers = workers_create(threads)};
    for (int i = 0; i < workers_size(nearby.workers); i++)
        VEC_PUSH(&nearby.kilns, kiln_make());
    return nearby;
}

void nearby_free(Nearby *nearby) {
    workers_destroy(nearby->workers);
    VEC_EACH (kiln, &nearby->kilns)
        kiln_free(kiln);
    VEC_FREE(&nearby->kilns);
    VEC_FREE(&nearby->queue);
    VEC_FREE(&nearby->unmeshed);
}

// A face depends on the cells next to its block, which may be in the next chunk.
void nearby_spoil(Nearby *nearby, Cells cells) {
    Cells chunks = cells_shift(cells_grow(cells, 1), CHUNK_BITS);
    VEC_EACH (tile, &nearby->tiles->near)
        VEC_EACH (chunk, &(*tile)->chunks)
            (*chunk)->stale |= cells_contain(chunks, (*chunk)->at);
}

static NearChunk *chunk_of(Tile *tile, int32_t y) {
    VEC_EACH (chunk, &tile->chunks)
        if ((*chunk)->at.y == y)
            return *chunk;
    NearChunk *chunk = NEW(NearChunk);
    chunk->tile = tile;
    chunk->at = int3(tile->at.x, y, tile->at.z);
    bricks_empty(&chunk->bricks);
    VEC_PUSH(&tile->chunks, chunk);
    return chunk;
}

static void enter(Nearby *nearby, NearChunk *chunk, uint64_t seen, uint64_t reached) {
    chunk->seen |= seen;
    if (reached & ~chunk->reached && !chunk->queued) {
        chunk->queued = true;
        VEC_PUSH(&nearby->queue, chunk);
    }
    chunk->reached |= reached;
}

static void pass_on(Nearby *nearby, const NearChunk *chunk, Face face, Int3 eye) {
    Int3 at = int3_step(chunk->at, face);
    uint64_t met = bricks_beyond(chunk->reached, face, eye);
    Tile *tile = met ? table_pointer(&nearby->tiles->all, int3_key(int3(at.x, 0, at.z))) : NULL;
    if (!tile)
        return;
    NearChunk *next = chunk_of(tile, at.y);
    Axis axis = face_axis(face);
    enter(nearby, next, met,
          face_sign(face) > 0
              ? met & next->bricks.open[axis]
              : bricks_beyond(chunk->reached & chunk->bricks.open[axis], face, eye));
}

// A layer of chunks that is above everything.
static int32_t open_layer(const Tiles *tiles) {
    int32_t layer = 0;
    VEC_EACH (tile, &tiles->near)
        if ((*tile)->relief)
            layer = MAX(layer, (((*tile)->relief->ceiling - 1) >> CHUNK_BITS) + 1);
    TABLE_EACH (entry, &tiles->edited) {
        Int3 at = int3_from_key(entry->key);
        if (at.y >= layer && table_pointer(&tiles->all, int3_key(int3(at.x, 0, at.z))))
            layer = at.y + 1;
    }
    return layer;
}

// What has not been meshed counts as open, but does not lead further down.
static void spread_sight(Nearby *nearby, Int3 eye) {
    Tiles *tiles = nearby->tiles;
    Int3 own = int3_shift(eye, CHUNK_BITS), brick = int3_shift(eye, BRICK_BITS);
    int32_t top = MIN(open_layer(tiles), own.y + HEIGHT_REACH),
            bottom = MIN(own.y, top + 1) - HEIGHT_REACH;
    nearby->sees_sky = own.y >= top;
    nearby->queue.count = 0;
    VEC_EACH (tile, &tiles->near) {
        if (own.y >= top)
            enter(nearby, chunk_of(*tile, top), UINT64_MAX, UINT64_MAX);
        else if (own.y < top && (*tile)->at.x == own.x && (*tile)->at.z == own.z)
            enter(nearby, chunk_of(*tile, own.y), 0,
                  (uint64_t)1 << ((brick.x & 3) + 4 * (brick.z & 3) + 16 * (brick.y & 3)));
    }
    for (size_t i = 0; i < nearby->queue.count; i++) {
        NearChunk *chunk = nearby->queue.items[i];
        Int3 from = int3_sub(brick, int3_shift(chunk_origin(chunk->at), BRICK_BITS));
        chunk->queued = false;
        chunk->seen |= chunk->reached = bricks_spread(&chunk->bricks, chunk->reached, from);
        nearby->sees_sky |= chunk->at.y == top;
        for (Face face = 0; face < FACE_COUNT; face++)
            if ((face != FACE_TOP || chunk->at.y < top) &&
                (face != FACE_BOTTOM || (chunk->meshed && chunk->at.y > bottom)))
                pass_on(nearby, chunk, face, from);
    }
}

static bool is_empty(const Nearby *nearby, const NearChunk *chunk) {
    return chunk_origin(chunk->at).y >= chunk->tile->relief->ceiling &&
           !table_number(&nearby->tiles->edited, int3_key(chunk->at));
}

// The chunks of its surface are wanted whether they are seen or not, so that it can take the place
// of a coarse tile.
static void list_unmeshed(Nearby *nearby, const Outlook *outlook, Tile *tile, bool plan) {
    int32_t highest = (MIN(tile->relief->ceiling, nearby->cut) - 1) >> CHUNK_BITS,
            lowest = MIN(tile->relief->lowest, nearby->cut - CHUNK_SIDE) >> CHUNK_BITS;
    bool whole = true;
    for (int32_t y = lowest; y <= highest; y++)
        whole &= chunk_of(tile, y)->meshed;
    tile->whole |= whole;
    double urgency = outlook_urgency(outlook, tile->at);
    for (size_t i = tile->chunks.count; i--;) {
        NearChunk *chunk = tile->chunks.items[i];
        bool on_surface = chunk->at.y >= lowest && chunk->at.y <= highest;
        double apart = fabs(chunk_origin(chunk->at).y + CHUNK_SIDE / 2.0 - outlook->eye.y);
        chunk->seen |= plan && on_surface ? UINT64_MAX : 0;
        if (!chunk->seen && !on_surface) {
            if (apart > outlook->near + CHUNK_SIDE) {
                near_chunk_free(chunk);
                tile->chunks.items[i] = tile->chunks.items[--tile->chunks.count];
            }
        } else if ((!chunk->meshed || chunk->stale) && is_empty(nearby, chunk)) {
            bricks_empty(&chunk->bricks);
            chunk->meshed = true;
            chunk->stale = false;
            chunk->lit_by = 0;
        } else if (!chunk->meshed || chunk->stale) {
            nearby->gap = MIN(nearby->gap, urgency);
            VEC_PUSH(&nearby->unmeshed,
                     (Unmeshed){chunk, urgency + apart / 4 - chunk->meshed * STALE_LEAD});
        }
    }
}

static void mesh_chunk(void *context, size_t index, int worker) {
    const Nearby *nearby = context;
    NearChunk *chunk = nearby->queue.items[index];
    bricks_make(&chunk->bricks, &nearby->kilns.items[worker],
                (BrickOrder){nearby->lights, nearby->tiles->palette.swatches.tints,
                             chunk->tile->relief, chunk->at, nearby->cut});
    chunk->meshed = true;
    chunk->stale = false;
    chunk->lit_by = 0;
}

static int compare_unmeshed(const void *first, const void *second) {
    double a = ((const Unmeshed *)first)->urgency, b = ((const Unmeshed *)second)->urgency;
    return (a > b) - (a < b);
}

// The workers read the grid, so the frame waits for them.
static void mesh_some(Nearby *nearby) {
    VEC_SORT(&nearby->unmeshed, compare_unmeshed);
    nearby->queue.count = 0;
    VEC_EACH (each, &nearby->unmeshed) {
        if (tiles_fetch(nearby->tiles, each->chunk->at, each->urgency) &&
            nearby->queue.count < MESH_BUDGET) {
            sky_chunk(nearby->lights, each->chunk->at);
            VEC_PUSH(&nearby->queue, each->chunk);
        }
    }
    if (!nearby->queue.count)
        return;
    workers_start(nearby->workers, mesh_chunk, nearby, nearby->queue.count);
    workers_wait(nearby->workers);
    nearby->meshes_built += nearby->queue.count;
}

static void look(Nearby *nearby, const Outlook *outlook, bool plan) {
    VEC_EACH (tile, &nearby->tiles->near)
        VEC_EACH (chunk, &(*tile)->chunks)
            (*chunk)->reached = (*chunk)->seen = 0;
    if (!plan)
        spread_sight(nearby, vec3_cell(outlook->eye));
    nearby->unmeshed.count = 0;
    nearby->gap = INFINITY;
    VEC_EACH (tile, &nearby->tiles->near) {
        if ((*tile)->relief)
            list_unmeshed(nearby, outlook, *tile, plan);
        else
            nearby->gap = MIN(nearby->gap, outlook_urgency(outlook, (*tile)->at));
    }
}

void nearby_update(Nearby *nearby, const Outlook *outlook, bool plan) {
    look(nearby, outlook, plan);
    mesh_some(nearby);
    if (nearby->queue.count) // what was dug may have opened a way
        look(nearby, outlook, plan);
}

double nearby_floor(const Tile *tile, int x, int z) {
    double floor = INFINITY;
    int brick = x * PLOT_CELLS / BRICK_SIDE + z * PLOT_CELLS / BRICK_SIDE * CHUNK_BRICKS;
    VEC_EACH (each, &tile->chunks) {
        const NearChunk *chunk = *each;
        for (int y = 0; y < CHUNK_BRICKS; y++)
            if (chunk->reached >> (brick + 16 * y) & 1 && chunk->bricks.floors[y][z][x] != NOT_OPEN)
                floor = MIN(floor, chunk_origin(chunk->at).y + chunk->bricks.floors[y][z][x]);
    }
    return floor;
}
