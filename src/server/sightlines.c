#include "server/sightlines.h"

// How far a body and its next steps reach from its middle.
#define MARGIN 0.75
// A client is ahead of the server, and is not looked after at every tick.
#define SECONDS_AHEAD 0.3
#define THINNEST_BEAM 1e-9
enum { HIGHEST_ROOF = 24 };

static const Shades nothing;

void sightlines_free(Sightlines *lines) {
    table_free_pointers(&lines->shaded);
    table_free(&lines->counts);
    table_free_pointers(&lines->layers);
    VEC_FREE(&lines->beams);
    VEC_FREE(&lines->onward);
}

static Key layer_key(Int3 cell) {
    return int3_key(int3(cell.x & ~CHUNK_MASK, cell.y, cell.z & ~CHUNK_MASK));
}

static void shade(Sightlines *lines, Int3 cell, bool on) {
    Shades *shades = table_pointer(&lines->layers, layer_key(cell));
    if (!shades)
        table_set_pointer(&lines->layers, layer_key(cell), shades = NEW(Shades));
    uint32_t bit = 1U << (cell.x & CHUNK_MASK), *row = &shades->rows[cell.z & CHUNK_MASK];
    *row = table_count(&lines->counts, int3_key(cell), on) ? *row | bit : *row & ~bit;
}

void sightlines_note(Sightlines *lines, const Sim *sim, EntityRef entity) {
    const Body *body = body_of(sim->entities, entity);
    Int3 *cell = table_pointer(&lines->shaded, key_of(entity.id));
    if (cell)
        shade(lines, *cell, false);
    if (body && body->opaque && entity.slot->space_handle) {
        if (!cell)
            table_set_pointer(&lines->shaded, key_of(entity.id), cell = NEW(Int3));
        *cell = sim_cell(sim, entity);
        shade(lines, *cell, true);
    } else if (cell) {
        table_remove(&lines->shaded, key_of(entity.id));
        free(cell);
    }
}

// Land that is not in memory hides nobody: making it would hold up the tick.
static const uint32_t *blocks_around(const Sightlines *lines, Int3 cell) {
    const Chunk *chunk = grid_loaded(lines->grid, int3_shift(cell, CHUNK_BITS));
    return chunk ? chunk->layers[cell.y & CHUNK_MASK]->opaque : nothing.rows;
}

static const uint32_t *shades_around(const Sightlines *lines, Int3 cell) {
    const Shades *shades = table_pointer(&lines->layers, layer_key(cell));
    return shades ? shades->rows : nothing.rows;
}

static Tile tile_around(const Sightlines *lines, Int3 cell) {
    return (Tile){blocks_around(lines, cell), shades_around(lines, cell)};
}

static uint32_t tile_row(Tile tile, int32_t z) {
    return tile.blocks[z & CHUNK_MASK] | tile.shades[z & CHUNK_MASK];
}

static bool is_opaque(const Sightlines *lines, Int3 cell) {
    return tile_row(tile_around(lines, cell), cell.z) >> (cell.x & CHUNK_MASK) & 1;
}

// The cell that it starts in is not in the way.
static bool is_clear(const Sightlines *lines, Vec3 from, Vec3 to) {
    Int3 cell = vec3_cell(from), last = vec3_cell(to);
    Vec3 next, each; // the share of the way at which it next enters a cell, and that of one cell
    int32_t steps = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double way = to.on[axis] - from.on[axis];
        steps += abs(last.on[axis] - cell.on[axis]);
        each.on[axis] = last.on[axis] == cell.on[axis] ? INFINITY : 1 / fabs(way);
        next.on[axis] = last.on[axis] == cell.on[axis]
                            ? INFINITY
                            : (cell.on[axis] + (way > 0) - from.on[axis]) / way;
    }
    Tile tile = {0};
    for (; steps; steps--) {
        Axis axis = next.x <= MIN(next.y, next.z) ? AXIS_X : next.y <= next.z ? AXIS_Y : AXIS_Z;
        cell.on[axis] += to.on[axis] > from.on[axis] ? 1 : -1;
        next.on[axis] += each.on[axis];
        int32_t entered = to.on[axis] > from.on[axis] ? 0 : CHUNK_MASK;
        if (!tile.blocks || axis == AXIS_Y || (cell.on[axis] & CHUNK_MASK) == entered)
            tile = tile_around(lines, cell);
        if (tile_row(tile, cell.z) >> (cell.x & CHUNK_MASK) & 1)
            return false;
    }
    return true;
}

// From here to sightlines_stand, cells are counted from the origin of the view.
static uint32_t opaque_word(Sightlines *lines, int32_t z, int32_t tile) {
    Tile *rows = &lines->tiles[z >> CHUNK_BITS][tile];
    if (!rows->blocks)
        *rows = tile_around(lines, int3_add(lines->origin, int3(tile * CHUNK_SIDE, 0, z)));
    return tile_row(*rows, z);
}

// The first cell of a row from `x` on that is opaque, or is not; or else `end`.
static int32_t next_cell(Sightlines *lines, int32_t z, int32_t x, int32_t end, bool opaque) {
    for (; x < end; x = (x | CHUNK_MASK) + 1) {
        uint32_t word = opaque_word(lines, z, x >> CHUNK_BITS);
        word = (opaque ? word : ~word) >> (x & CHUNK_MASK);
        if (word)
            return MIN(x + __builtin_ctz(word), end);
    }
    return end;
}

static void mark_seen(Sightlines *lines, int32_t z, int32_t x, int32_t end) {
    for (; x < end; x = (x | CHUNK_MASK) + 1)
        lines->seen[z][x >> CHUNK_BITS] |= UINT32_MAX >> (CHUNK_SIDE - MIN(end - x, CHUNK_SIDE))
                                                             << (x & CHUNK_MASK);
}

// A row that rays enter at one depth from the eye, and leave at another.
typedef struct {
    int32_t z;
    double eye, near, far;
} Crossing;

static int32_t first_reached(Crossing row, Beam beam) {
    return (int32_t)CLAMP(row.eye + MIN(beam.low * row.near, beam.low * row.far), 0, VIEW_SIDE);
}

static int32_t end_reached(Crossing row, Beam beam) {
    return (int32_t)CLAMP(row.eye + MAX(beam.high * row.near, beam.high * row.far) + 1, 0,
                          VIEW_SIDE);
}

// The rays that are between the ends of a run of cells at that depth.
static Beam narrowed(Beam beam, double from, double to, double depth) {
    return (Beam){MAX(beam.low, from / depth), MIN(beam.high, to / depth)};
}

static void cross_row(Sightlines *lines, Crossing row, Beam beam) {
    int32_t first = first_reached(row, beam), end = end_reached(row, beam);
    // Most rows leave a beam as it was. At the edge of the view, it is cut off below.
    if (first > 0 && end < VIEW_SIDE && next_cell(lines, row.z, first, end, true) == end) {
        mark_seen(lines, row.z, first, end);
        VEC_PUSH(&lines->onward, beam);
        return;
    }
    for (int32_t x = first, wall; (x = next_cell(lines, row.z, x, end, false)) < end; x = wall) {
        wall = next_cell(lines, row.z, x, end, true);
        Beam entering = narrowed(beam, x - row.eye, wall - row.eye, row.near),
             leaving = narrowed(entering, x - row.eye, wall - row.eye, row.far);
        if (entering.high - entering.low < THINNEST_BEAM)
            continue;
        mark_seen(lines, row.z, MAX(x, first_reached(row, entering)),
                  MIN(wall, end_reached(row, entering)));
        if (leaving.high - leaving.low >= THINNEST_BEAM)
            VEC_PUSH(&lines->onward, leaving);
    }
}

static void trace_half(Sightlines *lines, double x, double z, int32_t way) {
    Crossing row = {(int32_t)z, x, THINNEST_BEAM, 0};
    row.far = MAX(way > 0 ? row.z + 1 - z : z - row.z, 2 * THINNEST_BEAM);
    lines->onward.count = 0;
    VEC_PUSH(&lines->onward, (Beam){-VIEW_SIDE / row.far, VIEW_SIDE / row.far});
    for (; lines->onward.count && row.z >= 0 && row.z < VIEW_SIDE; row.z += way) {
        Beams beams = lines->onward;
        lines->onward = lines->beams;
        lines->beams = beams;
        lines->onward.count = 0;
        VEC_EACH (beam, &beams)
            cross_row(lines, row, *beam);
        row.near = row.far++;
    }
}

static void trace(Sightlines *lines) {
    memset(lines->tiles, 0, sizeof lines->tiles);
    memset(lines->seen, 0, sizeof lines->seen);
    for (size_t i = 0; i < lines->eye_count; i++)
        for (int32_t way = -1; way <= 1; way += 2)
            trace_half(lines, lines->eyes[i].x - lines->origin.x,
                       lines->eyes[i].z - lines->origin.z, way);
    lines->traced = true;
}

static bool is_seen(const Sightlines *lines, double x, double z) {
    if (MIN(x, z) < MARGIN || MAX(x, z) >= VIEW_SIDE - MARGIN)
        return false;
    for (int32_t row = (int32_t)(z - MARGIN); row <= (int32_t)(z + MARGIN); row++)
        for (int32_t cell = (int32_t)(x - MARGIN); cell <= (int32_t)(x + MARGIN); cell++)
            if (lines->seen[row][cell >> CHUNK_BITS] >> (cell & CHUNK_MASK) & 1)
                return true;
    return false;
}

void sightlines_stand(Sightlines *lines, Vec3 eye, Vec3 velocity) {
    Vec3 lead = vec3_scale(vec3(velocity.x, 0, velocity.z), SECONDS_AHEAD);
    double length = hypot(lead.x, lead.z);
    lines->eyes[0] = eye;
    lines->eyes[1] = vec3_add(eye, length > 2 ? vec3_scale(lead, 2 / length) : lead);
    lines->eye_count = length > 0.01 && is_clear(lines, eye, lines->eyes[1]) ? 2 : 1;
    Int3 cell = vec3_cell(eye);
    int32_t back = VIEW_TILES / 2 * CHUNK_SIDE;
    lines->origin = int3((cell.x & ~CHUNK_MASK) - back, cell.y, (cell.z & ~CHUNK_MASK) - back);
    lines->level = !lines->grid->land && !is_opaque(lines, cell);
    lines->traced = false;
}

static bool sees_by_rays(const Sightlines *lines, Vec3 foot, double height) {
    Vec3 way = vec3_sub(foot, lines->eyes[0]);
    double scale = MARGIN / MAX(hypot(way.x, way.z), 1e-9);
    const Vec3 spots[] = {vec3(0, 0.95 * height, 0), vec3(0, 0.05 * height, 0),
                          vec3(way.z * scale, 0.6 * height, -way.x * scale),
                          vec3(-way.z * scale, 0.6 * height, way.x * scale)};
    for (size_t eye = 0; eye < lines->eye_count; eye++)
        for (size_t i = 0; i < COUNT_OF(spots); i++)
            if (is_clear(lines, lines->eyes[eye], vec3_add(foot, spots[i])))
                return true;
    return false;
}

bool sightlines_see(Sightlines *lines, Vec3 foot, double height) {
    double above = foot.y - lines->origin.y;
    if (lines->level && above >= 0 && above + height <= 1) {
        if (!lines->traced)
            trace(lines);
        return is_seen(lines, foot.x - lines->origin.x, foot.z - lines->origin.z);
    }
    return (lines->grid->land && is_clear(lines, vec3_add(foot, vec3(0, height / 2, 0)),
                                          vec3_add(foot, vec3(0, HIGHEST_ROOF, 0)))) ||
           sees_by_rays(lines, foot, height);
}
