// Each octant around the eye is swept outwards. The rays in a cell are those that its three nearer
// neighbours pass on, cut down to those that cross the cell itself.
#include "world/sight.h"

// Open country has more cells in view than tracing could win back.
enum { CELL_BUDGET = 200000, RANGE_LIMIT = 255 };
#define NEARLY_ZERO 1e-12F

void sight_free(Sight *sight) {
    VEC_FREE(&sight->bits);
    VEC_FREE(&sight->wedges);
    VEC_FREE(&sight->spans);
}

void sight_open(Sight *sight, Frustum frustum) {
    sight->frustum = frustum;
    sight->traced = false;
}

typedef struct {
    Sight *sight;
    const Lights *lights;
    Int3 origin, sign, size; // step i along an axis is the cell origin + sign * i
    // The slopes of a cell are the product of one factor from each axis: x/z, x/y and z/y.
    Wedge factors[AXIS_COUNT][RANGE_LIMIT + 1];
    int64_t budget;
} Octant;

static const Wedge no_rays = {{INFINITY, INFINITY, INFINITY, INFINITY}, {0, 0, 0, 0}};
static const Wedge all_rays = {{0, 0, 0, 0}, {INFINITY, INFINITY, INFINITY, INFINITY}};

static void list_factors(Octant *octant, Axis axis) {
    double inside = octant->sight->frustum.eye.on[axis] - octant->origin.on[axis];
    float behind = (float)CLAMP(octant->sign.on[axis] > 0 ? inside : 1 - inside, 0.001, 0.999);
    for (int32_t i = 0; i < octant->size.on[axis]; i++) {
        float near = i ? (float)i - behind : NEARLY_ZERO, far = (float)(i + 1) - behind;
        const Wedge factors[] = {
            [AXIS_X] = {{near, near, 1, 0}, {far, far, 1, 1}},
            [AXIS_Y] = {{1, 1 / far, 1 / far, 0}, {1, 1 / near, 1 / near, 1}},
            [AXIS_Z] = {{1 / far, 1, near, 0}, {1 / near, 1, far, 1}},
        };
        octant->factors[axis][i] = factors[axis];
    }
}

// Narrows a row's steps along X to those whose cells touch the frustum.
static Span clip_to_frustum(const Octant *octant, Int3 first_cell, Span span) {
    const Frustum *frustum = &octant->sight->frustum;
    Vec3 centre = vec3_sub(vec3_add(vec3_of(first_cell), vec3(0.5, 0.5, 0.5)), frustum->eye);
    double first = span.first, last = span.last;
    for (size_t i = 0; i < COUNT_OF(frustum->planes); i++) {
        Vec3 plane = frustum->planes[i];
        double room =
            vec3_dot(plane, centre) + (fabs(plane.x) + fabs(plane.y) + fabs(plane.z)) * 0.502;
        double gain = plane.x * octant->sign.x;
        if (gain > 0)
            first = MAX(first, -room / gain);
        else if (gain < 0)
            last = MIN(last, -room / gain);
        else if (room < 0)
            last = -1;
    }
    return first > last ? (Span){0, -1} : (Span){floor_to_int(first), floor_to_int(last)};
}

typedef struct {
    int32_t chunk_x;
    uint32_t opaque, shade;
} RowBits;

static RowBits row_bits(const Lights *lights, Int3 cell) {
    const LightChunk *chunk = lights_chunk(lights, int3_shift(cell, CHUNK_BITS));
    return (RowBits){cell.x >> CHUNK_BITS,
                     grid_layer(lights->grid, cell)->opaque[cell.z & CHUNK_MASK],
                     chunk ? chunk->shade[cell.y & CHUNK_MASK][cell.z & CHUNK_MASK] : 0};
}

static uint64_t *bit_row(const Sight *sight, int32_t y, int32_t z) {
    size_t depth = (size_t)(sight->region.max.z - sight->region.min.z) + 1;
    return sight->bits.items +
           ((size_t)(y - sight->region.min.y) * depth + (size_t)(z - sight->region.min.z)) *
               sight->row_words;
}

static void see(Sight *sight, Int3 cell) {
    if (!cells_contain(sight->region, cell))
        return;
    size_t bit = (size_t)(cell.x - sight->region.min.x);
    bit_row(sight, cell.y, cell.z)[bit / 64] |= (uint64_t)1 << bit % 64;
    sight->seen = cells_union(sight->seen, (Cells){cell, cell});
}

// Follows a row of shades that has walls above and below, and returns the first cell after it.
static Int3 end_of_doors(const Lights *lights, Int3 cell, Face along) {
    while (lights_shaded(lights, cell) && grid_opaque(lights->grid, int3_step(cell, FACE_TOP)) &&
           grid_opaque(lights->grid, int3_step(cell, FACE_BOTTOM)))
        cell = int3_step(cell, along);
    return cell;
}

// A door is thinner than its cell, so a ray can get past it unless walls frame it all round. Within
// a frame a ray can still cross into the next door's cell, so they are all seen together.
static bool stopped_by_door(const Octant *octant, Int3 cell) {
    const Lights *lights = octant->lights;
    for (Face along = FACE_WEST; along <= FACE_NORTH; along += FACE_NORTH - FACE_WEST) {
        Cells frame = {end_of_doors(lights, cell, along), end_of_doors(lights, cell, along + 1)};
        if (!grid_opaque(lights->grid, frame.min) || !grid_opaque(lights->grid, frame.max))
            continue;
        BOX_EACH (part, frame)
            see(octant->sight, part);
        return true;
    }
    return false;
}

ALWAYS_INLINE void widen(Wedge *restrict wedge, const Wedge *restrict other) {
#pragma GCC unroll 1
    for (int i = 0; i < 4; i++) {
        wedge->low[i] = MIN(wedge->low[i], other->low[i]);
        wedge->high[i] = MAX(wedge->high[i], other->high[i]);
    }
}

// Returns whether any rays are left.
ALWAYS_INLINE bool narrow(Wedge *restrict wedge, const Wedge *restrict row,
                          const Wedge *restrict x) {
#pragma GCC unroll 1
    for (int i = 0; i < 4; i++) {
        float low = row->low[i] * x->low[i], high = row->high[i] * x->high[i];
        wedge->low[i] = MAX(wedge->low[i], low);
        wedge->high[i] = MIN(wedge->high[i], high);
    }
    return (wedge->low[0] < wedge->high[0]) & (wedge->low[1] < wedge->high[1]) &
           (wedge->low[2] < wedge->high[2]);
}

static int32_t last_step(const Octant *octant, int32_t j, int32_t k) {
    const Frustum *frustum = &octant->sight->frustum;
    if (!frustum->round)
        return octant->size.x - 1;
    int32_t left = frustum->range * frustum->range - (j - 1) * (j - 1) - (k - 1) * (k - 1);
    return left < 0 ? -1 : MIN((int32_t)sqrt(left) + 1, octant->size.x - 1);
}

static bool span_has(Span span, int32_t step) {
    return step >= span.first && step <= span.last;
}

// The wedges and span of step j along Y are those of the row one step nearer along Z, until this
// replaces them. Returns whether any rays go on.
static bool trace_row(Octant *octant, int32_t j, int32_t k) {
    static const Span none = {INT32_MAX, -1};
    Sight *sight = octant->sight;
    Wedge *row = sight->wedges.items + (size_t)j * (size_t)octant->size.x;
    Span behind = k ? sight->spans.items[j] : none, below = j ? sight->spans.items[j - 1] : none;
    Span fed = {MIN(behind.first, below.first), MAX(behind.last, below.last)};
    Span *lit = &sight->spans.items[j];
    *lit = none;
    Wedge rays = j || k ? no_rays : all_rays, across;
    if (!j && !k)
        fed = (Span){0, 0};
    if (fed.last < 0)
        return false;
    Int3 cell = int3_add(octant->origin, int3(0, octant->sign.y * j, octant->sign.z * k));
    Span steps = clip_to_frustum(octant, cell, (Span){fed.first, last_step(octant, j, k)}),
         seen = none;
    for (int i = 0; i < 4; i++) {
        across.low[i] = octant->factors[AXIS_Y][j].low[i] * octant->factors[AXIS_Z][k].low[i];
        across.high[i] = octant->factors[AXIS_Y][j].high[i] * octant->factors[AXIS_Z][k].high[i];
    }
    uint64_t *bits = bit_row(sight, cell.y, cell.z);
    RowBits closed = {.chunk_x = INT32_MIN};
    int32_t i = steps.first;
    for (; i <= steps.last && (i <= fed.last || lit->last == i - 1); i++) {
        if (span_has(behind, i))
            widen(&rays, &row[i]);
        if (span_has(below, i))
            widen(&rays, &row[i - octant->size.x]);
        bool passes = narrow(&rays, &across, &octant->factors[AXIS_X][i]);
        if (passes) {
            cell.x = octant->origin.x + octant->sign.x * i;
            size_t bit = (size_t)(cell.x - sight->region.min.x);
            bits[bit / 64] |= (uint64_t)1 << bit % 64;
            seen = (Span){MIN(seen.first, i), i};
            if (closed.chunk_x != cell.x >> CHUNK_BITS)
                closed = row_bits(octant->lights, cell);
            uint32_t own = 1U << (cell.x & CHUNK_MASK);
            passes =
                !(closed.opaque & own) && !(closed.shade & own && stopped_by_door(octant, cell));
        }
        if (passes)
            *lit = (Span){MIN(lit->first, i), i};
        else
            rays = no_rays;
        row[i] = rays;
    }
    octant->budget -= i - steps.first + 1;
    for (int end = 0; seen.last >= 0 && end < 2; end++) {
        cell.x = octant->origin.x + octant->sign.x * (end ? seen.last : seen.first);
        see(sight, cell);
    }
    return lit->last >= 0;
}

static void trace_octant(Octant *octant) {
    Sight *sight = octant->sight;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        int32_t edge = (octant->sign.on[axis] > 0 ? sight->region.max : sight->region.min).on[axis];
        octant->size.on[axis] = abs(edge - octant->origin.on[axis]) + 1;
        list_factors(octant, axis);
    }
    VEC_RESERVE(&sight->wedges, (size_t)octant->size.x * (size_t)octant->size.y);
    VEC_RESERVE(&sight->spans, (size_t)octant->size.y);
    bool any = true;
    for (int32_t k = 0; any && k < octant->size.z && octant->budget > 0; k++) {
        any = false;
        for (int32_t j = 0; j < octant->size.y; j++)
            any |= trace_row(octant, j, k);
    }
}

void sight_trace(Sight *sight, const Lights *lights, Frustum frustum) {
    sight_open(sight, frustum);
    Octant octant;
    octant.sight = sight;
    octant.lights = lights;
    octant.origin = vec3_cell(frustum.eye);
    octant.budget = CELL_BUDGET;
    if (cells_empty(lights->grid->bounds) || frustum.range > RANGE_LIMIT ||
        grid_opaque(lights->grid, octant.origin) || lights_shaded(lights, octant.origin))
        return;
    // A ray that leaves a box never comes back, so the emptiness around the grid is not traced.
    Cells region = cells_union(cells_grow(lights->grid->bounds, 1), cells_around(octant.origin, 0));
    sight->region = region = cells_overlap(region, cells_around(octant.origin, frustum.range));
    sight->seen = cells_none();
    sight->row_words = (size_t)(region.max.x - region.min.x) / 64 + 1;
    size_t words = sight->row_words * (size_t)(region.max.y - region.min.y + 1) *
                   (size_t)(region.max.z - region.min.z + 1);
    VEC_RESERVE(&sight->bits, words);
    memset(sight->bits.items, 0, words * sizeof(uint64_t));
    for (int corner = 0; corner < 8; corner++) {
        octant.sign = int3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        trace_octant(&octant);
    }
    sight->traced = octant.budget > 0;
}

static bool in_frustum(const Frustum *frustum, Cells cells) {
    if (cells_empty(cells_overlap(cells, cells_around(vec3_cell(frustum->eye), frustum->range))))
        return false;
    Box box = box_of_cells(cells);
    for (size_t i = 0; i < COUNT_OF(frustum->planes); i++) {
        Vec3 plane = frustum->planes[i];
        Vec3 furthest =
            vec3((plane.x > 0 ? box.max : box.min).x, (plane.y > 0 ? box.max : box.min).y,
                 (plane.z > 0 ? box.max : box.min).z);
        if (vec3_dot(plane, vec3_sub(furthest, frustum->eye)) < 0)
            return false;
    }
    return true;
}

static bool any_bit(const uint64_t *row, size_t first, size_t last) {
    for (size_t word = first / 64; word <= last / 64; word++) {
        uint64_t wanted = (word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX) &
                          (word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX);
        if (row[word] & wanted)
            return true;
    }
    return false;
}

bool sight_sees_any(const Sight *sight, Cells cells) {
    if (!sight->traced || cells_empty(cells_overlap(cells, sight->region)))
        return in_frustum(&sight->frustum, cells);
    cells = cells_overlap(cells, sight->seen);
    if (cells_empty(cells))
        return false;
    for (int32_t y = cells.min.y; y <= cells.max.y; y++)
        for (int32_t z = cells.min.z; z <= cells.max.z; z++)
            if (any_bit(bit_row(sight, y, z), (size_t)(cells.min.x - sight->region.min.x),
                        (size_t)(cells.max.x - sight->region.min.x)))
                return true;
    return false;
}

bool sight_gets_to(const Sight *sight, Cells cells) {
    if (!sight->traced)
        return true;
    Cells region = sight->region, seen = sight->seen, within = cells_overlap(cells, region);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if ((cells.min.on[axis] < region.min.on[axis] &&
             seen.min.on[axis] == region.min.on[axis]) ||
            (cells.max.on[axis] > region.max.on[axis] && seen.max.on[axis] == region.max.on[axis]))
            return true;
    return !cells_empty(within) && sight_sees_any(sight, within);
}

bool sight_sees_sky(const Sight *sight) {
    Cells inner = cells_grow(sight->region, -1);
    return !sight->traced || !cells_contain(inner, sight->seen.min) ||
           !cells_contain(inner, sight->seen.max);
}
