// The light spreads through a window 64 cells wide, a row to a word.
#include "world/skylight.h"

#include "world/land.h"

enum { WINDOW = CHUNK_SIDE + 2 * SKY_MARGIN, WINDOW_CELLS = WINDOW * WINDOW };
// No shaft takes the sky further down, so that a land made of glass has an end.
enum { DEEPEST_CHUNK = -64 };

// The first cell above the highest opaque block of each column, by Z and X.
typedef struct {
    int32_t at[CHUNK_SIDE][CHUNK_SIDE];
    int32_t lowest, highest;
    int32_t ceiling; // the land's
} Roof;

// Returns whether any column is still open.
static bool lay_roof(Roof *roof, const Chunk *chunk, uint32_t open[CHUNK_SIDE]) {
    uint32_t any = UINT32_MAX;
    for (int y = CHUNK_MASK; any && y >= 0; y--) {
        const Layer *layer = chunk->layers[y];
        if (layer->shared && !layer->opaque[0])
            continue;
        any = 0;
        for (int z = 0; z < CHUNK_SIDE; z++) {
            for (uint32_t bits = open[z] & layer->opaque[z]; bits; bits &= bits - 1)
                roof->at[z][__builtin_ctz(bits)] = chunk_origin(chunk->at).y + y + 1;
            any |= open[z] &= ~layer->opaque[z];
        }
    }
    return any;
}

// The highest chunk of the world's own that is under `at` and over `least`; or else `least`.
static int32_t touched_under(const Grid *grid, Int3 at, int32_t least) {
    if (!cells_contain(cells_shift(grid->bounds, CHUNK_BITS),
                       int3(at.x, grid->bounds.max.y >> CHUNK_BITS, at.z)))
        return least;
    TABLE_EACH (entry, &grid->chunks) {
        Int3 other = int3_from_key(entry->key);
        if (other.x == at.x && other.z == at.z && other.y < at.y &&
            ((const Chunk *)entry->pointer)->touched)
            least = MAX(least, other.y);
    }
    return least;
}

static void find_roof(const Grid *grid, Int3 at, Roof *roof) {
    int32_t ceiling = (roof->ceiling - 1) >> CHUNK_BITS;
    uint32_t open[CHUNK_SIDE];
    memset(open, 0xff, sizeof open);
    for (int i = 0; i < LAYER_CELLS; i++)
        roof->at[i / CHUNK_SIDE][i % CHUNK_SIDE] = DEEPEST_CHUNK * CHUNK_SIDE;
    at.y = INT32_MAX;
    do
        at.y = at.y > ceiling ? touched_under(grid, at, ceiling) : at.y - 1;
    while (at.y >= DEEPEST_CHUNK && lay_roof(roof, grid_chunk(grid, at), open));
    roof->lowest = roof->highest = roof->at[0][0];
    for (int i = 0; i < LAYER_CELLS; i++) {
        roof->lowest = MIN(roof->lowest, roof->at[i / CHUNK_SIDE][i % CHUNK_SIDE]);
        roof->highest = MAX(roof->highest, roof->at[i / CHUNK_SIDE][i % CHUNK_SIDE]);
    }
}

static Key column_key(Int3 at) {
    return int3_key(int3(at.x, 0, at.z));
}

static Roof *add_roof(Lights *lights, Int3 at, int32_t ceiling) {
    Roof *roof = NEW(Roof);
    roof->ceiling = ceiling;
    find_roof(lights->grid, at, roof);
    table_set_pointer(&lights->roofs, column_key(at), roof);
    return roof;
}

void sky_cover(Lights *lights, Int3 at, int32_t ceiling) {
    if (!table_find(&lights->roofs, column_key(at)))
        add_roof(lights, at, ceiling);
}

// What is remembered is no part of what the lights are.
static const Roof *roof_of(const Lights *lights, Int3 at) {
    const Roof *roof = table_pointer(&lights->roofs, column_key(at));
    return roof ? roof
                : add_roof((Lights *)lights, at,
                           land_ceiling(lights->grid->land, grid_survey(lights->grid, at)));
}

// Rows by Y and Z, with a dark layer below and another above. What spreads from the last row
// of a layer to the first of the next is too far out to reach the chunk.
typedef struct {
    const Lights *lights;
    int32_t bottom; // the height of the first layer in use
    int layers;
    const Roof *roofs[3][3];
    _Alignas(64) uint64_t lit[2][WINDOW_CELLS];
    uint64_t open[WINDOW_CELLS];
} Window;

// The rows of the window that lie in the first, second or third chunk along Z.
ALWAYS_INLINE int first_row(int third) {
    return MAX(third * CHUNK_SIDE - SKY_MARGIN, 0);
}

ALWAYS_INLINE int end_row(int third) {
    return MIN((third + 1) * CHUNK_SIDE - SKY_MARGIN, WINDOW);
}

ALWAYS_INLINE void light_open_air(Window *window) {
    uint64_t *lit = window->lit[0];
    memset(lit, 0, (size_t)(window->layers + 2) * WINDOW * sizeof *lit);
    for (int z = 0; z < WINDOW; z++) {
        for (int third = 0; third < 3; third++) {
            const int32_t *row = window->roofs[(z + SKY_MARGIN) / CHUNK_SIDE][third]
                                     ->at[(z + SKY_MARGIN) & CHUNK_MASK];
            for (int x = first_row(third); x < end_row(third); x++) {
                int64_t y = (int64_t)row[(x + SKY_MARGIN) & CHUNK_MASK] - window->bottom;
                lit[(CLAMP(y, 0, window->layers) + 1) * WINDOW + z] |= (uint64_t)1 << x;
            }
        }
    }
    for (int i = 2 * WINDOW; i < (window->layers + 1) * WINDOW; i++)
        lit[i] |= lit[i - WINDOW];
    memset(lit + (window->layers + 1) * WINDOW, 0, WINDOW * sizeof *lit);
    memcpy(window->lit[1], lit, (size_t)(window->layers + 2) * WINDOW * sizeof *lit);
}

ALWAYS_INLINE void close_chunk(Window *window, Int3 at, int across, int along) {
    static const uint32_t no_shade[CHUNK_SIDE];
    const Roof *roof = window->roofs[along][across];
    int32_t bottom = MAX(chunk_origin(at).y, window->bottom),
            top = MIN(chunk_origin(at).y + CHUNK_SIDE,
                      MIN(window->bottom + window->layers, roof->highest));
    if (bottom >= top)
        return;
    const Chunk *chunk = grid_chunk(window->lights->grid, at);
    const LightChunk *light = lights_chunk(window->lights, at);
    int shift = across * CHUNK_SIDE - SKY_MARGIN, left = MAX(shift, 0), right = MAX(-shift, 0);
    int first = (first_row(along) + SKY_MARGIN) & CHUNK_MASK;
    for (int32_t y = bottom; y < top; y++) {
        const uint32_t *opaque = chunk->layers[y & CHUNK_MASK]->opaque + first,
                       *shade = (light ? light->shade[y & CHUNK_MASK] : no_shade) + first;
        uint64_t *restrict rows =
            &window->open[(y - window->bottom + 1) * WINDOW + first_row(along)];
        for (int i = 0; i < end_row(along) - first_row(along); i++)
            rows[i] &= ~((uint64_t)(opaque[i] | shade[i]) << left >> right);
    }
}

// Returns whether any cell is new.
ALWAYS_INLINE bool spread(const uint64_t *restrict from, uint64_t *restrict to,
                          const uint64_t *restrict open) {
    uint64_t any = 0;
    for (int z = 0; z < WINDOW; z++) {
        uint64_t reached = (from[z] << 1 | from[z] >> 1 | from[z - 1] | from[z + 1] |
                            from[z - WINDOW] | from[z + WINDOW]) &
                           open[z];
        any |= reached & ~from[z];
        to[z] = from[z] | reached;
    }
    return any != 0;
}

ALWAYS_INLINE void give_level(SkyLayer *layer, const uint64_t *restrict now,
                              const uint64_t *restrict before, int level) {
    for (int bit = 0; bit < FLOOD_BITS; bit++)
        for (int z = 0; level >> bit & 1 && z < SKY_SIDE; z++)
            layer->bits[bit][z] |= now[SKY_MARGIN - 1 + z] & ~before[SKY_MARGIN - 1 + z];
}

VECTOR_CLONES
static void shine_sky(Window *window, Int3 at, SkyChunk *sky) {
    light_open_air(window);
    memset(window->open, 0xff, (size_t)(window->layers + 2) * WINDOW * sizeof(uint64_t));
    Cells around = cells_around(at, 1);
    BOX_EACH (other, around)
        close_chunk(window, other, other.x - at.x + 1, other.z - at.z + 1);
    int first = chunk_origin(at).y + sky->low - window->bottom + 1, count = sky->high - sky->low;
    for (int i = 0; i < count; i++) // the window's bottom layer is dark
        give_level(&sky->layers[i], window->lit[0] + (first + i) * WINDOW, window->lit[0],
                   LIGHT_MAX);
    uint64_t awake = ((uint64_t)1 << window->layers) * 2 - 2, all = awake;
    for (int step = 1; awake && step <= LIGHT_REACH; step++) {
        const uint64_t *from = window->lit[~step & 1];
        uint64_t *to = window->lit[step & 1], grew = 0;
        for (; awake; awake &= awake - 1) {
            int y = __builtin_ctzll(awake), row = y * WINDOW;
            if (!spread(from + row, to + row, window->open + row))
                continue;
            grew |= (uint64_t)1 << y;
            if (y >= first && y < first + count)
                give_level(&sky->layers[y - first], to + row, from + row, LIGHT_MAX - step);
        }
        awake = (grew | grew << 1 | grew >> 1) & all;
    }
}

static SkyChunk *make_sky(const Lights *lights, Int3 at) {
    Window window; // not zeroed, since it is large
    int64_t lowest = INT32_MAX, highest = INT32_MIN, origin = chunk_origin(at).y;
    for (int i = 0; i < 9; i++) {
        const Roof *roof = window.roofs[i / 3][i % 3] =
            roof_of(lights, int3(at.x + i % 3 - 1, 0, at.z + i / 3 - 1));
        lowest = MIN(lowest, roof->lowest - LIGHT_REACH);
        highest = MAX(highest, roof->highest);
    }
    int low = (int)CLAMP(lowest - origin, -1, CHUNK_SIDE + 1),
        high = (int)CLAMP(highest - origin, -1, CHUNK_SIDE + 1);
    SkyChunk *sky = memory_zeroed(1, sizeof *sky + (size_t)(high - low) * sizeof(SkyLayer));
    sky->low = low;
    sky->high = high;
    if (low == high)
        return sky;
    window.lights = lights;
    window.bottom = (int32_t)MAX(lowest, origin - 1 - LIGHT_REACH);
    window.layers = (int)(MIN(highest + 1, origin + CHUNK_SIDE + 1 + LIGHT_REACH) - window.bottom);
    shine_sky(&window, at, sky);
    return sky;
}

const SkyChunk *sky_known(const Lights *lights, Int3 at) {
    return table_pointer(&lights->skies, int3_key(at));
}

const SkyChunk *sky_chunk(const Lights *lights, Int3 at) {
    SkyChunk *sky = table_pointer(&lights->skies, int3_key(at));
    if (!sky)
        table_set_pointer(&((Lights *)lights)->skies, int3_key(at), sky = make_sky(lights, at));
    return sky;
}

static void forget(Table *table, Cells chunks, bool inside) {
    VEC(Key) unwanted = {0};
    TABLE_EACH (entry, table)
        if (cells_contain(chunks, int3_from_key(entry->key)) == inside)
            VEC_PUSH(&unwanted, entry->key);
    VEC_EACH (key, &unwanted) {
        free(table_pointer(table, *key));
        table_remove(table, *key);
    }
    VEC_FREE(&unwanted);
}

Cells sky_spoil(Lights *lights, Cells cells) {
    Int3 at = int3_shift(cells.min, CHUNK_BITS);
    Roof *roof = table_pointer(&lights->roofs, column_key(at));
    if (!roof)
        return cells_none();
    Roof before = *roof;
    find_roof(lights->grid, at, roof);
    for (int z = 0; z < CHUNK_SIDE; z++)
        for (int x = 0; x < CHUNK_SIDE; x++)
            if (before.at[z][x] != roof->at[z][x])
                cells.min.y = MIN(cells.min.y, MIN(before.at[z][x], roof->at[z][x]));
    cells = cells_grow(cells, LIGHT_REACH);
    forget(&lights->skies, cells_shift(cells_grow(cells, 1), CHUNK_BITS), true);
    return cells;
}

void sky_keep(Lights *lights, Cells chunks) {
    forget(&lights->skies, chunks, false);
    if (!cells_empty(chunks)) {
        chunks = cells_grow(chunks, 1);
        chunks.min.y = chunks.max.y = 0;
    }
    forget(&lights->roofs, chunks, false);
}
