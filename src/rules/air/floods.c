// Finds connected cells, a row at a time.
#include "rules/air/rooms.h"

// What the floods since floods_forget have been through.
typedef struct {
    uint32_t seen[CHUNK_SIDE], outside[CHUNK_SIDE];
} Trail;

typedef enum { AMONG_UNKEPT, AMONG_ROOMS, AMONG_GATES } Among;

static uint32_t passable(const RowFacts *facts, Among among) {
    return facts->open & (among == AMONG_UNKEPT ? ~facts->kept : facts->kept) &
           (among == AMONG_GATES ? facts->doorway : ~facts->doorway);
}

static Trail *trail_of(Floods *floods, Int3 row) {
    Key key = int3_key(layer_of(row_cell(row, 0)));
    Trail *trail = table_pointer(&floods->layers, key);
    if (!trail)
        table_set_pointer(&floods->layers, key, trail = NEW(Trail));
    return trail;
}

void floods_forget(Floods *floods) {
    table_free_pointers(&floods->layers);
    VEC_FREE(&floods->waiting);
    VEC_FREE(&floods->found);
}

uint32_t row_bits(Int3 row, Cells cells) {
    Int3 first = row_cell(row, 0);
    Cells part = cells_overlap(cells, (Cells){first, row_cell(row, CHUNK_MASK)});
    return cells_empty(part)
               ? 0
               : UINT32_MAX >> (CHUNK_MASK - (part.max.x - part.min.x)) << (part.min.x - first.x);
}

static uint32_t widen(uint32_t bits, uint32_t allowed, uint32_t walls) {
    uint32_t eastwards = allowed & ~walls, westwards = allowed & ~(walls >> 1);
    for (int reach = 1; reach < CHUNK_SIDE; reach *= 2) {
        bits |= (bits << reach & eastwards) | (bits >> reach & westwards);
        eastwards &= eastwards << reach;
        westwards &= westwards >> reach;
    }
    return bits;
}

static void spread(const Sim *sim, Floods *floods, Span span, const RowFacts *own, Among among) {
    // The last is looked at first, and up is the shortest way out of most places.
    static const Face faces[] = {FACE_WEST,  FACE_EAST,   FACE_NORTH,
                                 FACE_SOUTH, FACE_BOTTOM, FACE_TOP};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        RowFacts beside = walls_beside(sim, span, own, faces[i]);
        uint32_t bits = passable(&beside, among);
        if (face_axis(faces[i]) == AXIS_X) // only what crosses into the next chunk is new
            bits = faces[i] == FACE_EAST ? bits >> CHUNK_MASK : bits << CHUNK_MASK;
        if (bits)
            VEC_PUSH(&floods->waiting, (Span){int3_step(span.row, faces[i]), bits});
    }
}

// Fills `found`. Returns false, giving up early, if unkept cells turn out to be the outside.
static bool flood(const Sim *sim, Floods *floods, Span seed, Among among) {
    Cells bounds = cells_union(sim->grid->bounds, sim->air->bounds);
    floods->waiting.count = floods->found.count = 0;
    VEC_PUSH(&floods->waiting, seed);
    for (int64_t cells = 0; floods->waiting.count;) {
        Span span = floods->waiting.items[--floods->waiting.count];
        Trail *trail = trail_of(floods, span.row);
        int z = span.row.z & CHUNK_MASK;
        if (among == AMONG_UNKEPT && span.bits & trail->outside[z])
            return false;
        if (!(span.bits &= ~trail->seen[z]))
            continue;
        RowFacts own = walls_row(sim, span.row);
        span.bits = widen(span.bits, passable(&own, among), own.walls[AXIS_X]);
        trail->seen[z] |= span.bits;
        VEC_PUSH(&floods->found, span);
        cells += __builtin_popcount(span.bits);
        if (among == AMONG_UNKEPT &&
            (cells > ROOM_LIMIT || span.bits & ~row_bits(span.row, bounds)))
            return false;
        spread(sim, floods, span, &own, among);
    }
    return true;
}

static void keep(Sim *sim, Span span, Spans *kept) {
    air_keep(sim, span);
    VEC_PUSH(kept, span);
}

// What was the outside a moment ago has its air.
static void keep_found(Sim *sim, const Floods *floods, Spans *kept) {
    Mixture outside = mixture_outside(sim->content, sim->kind);
    int64_t cells = 0;
    VEC_EACH (span, &floods->found) {
        keep(sim, *span, kept);
        for (uint32_t bits = span->bits; bits && amounts_total(&outside); bits &= bits - 1) {
            Int3 cell = row_cell(span->row, __builtin_ctz(bits));
            for (uint32_t i = 0; i < sim->air->width; i++)
                air_strip(sim->air, cell)->values[i][cell.x & (STRIP_CELLS - 1)] =
                    (int32_t)MIN(outside.of[i], CELL_LIMIT);
            cells++;
        }
    }
    air_vent(sim, &outside, -cells);
}

void floods_enclose(Sim *sim, Floods *floods, Cells cells, Spans *kept) {
    cells = cells_overlap(cells, cells_union(sim->grid->bounds, sim->air->bounds));
    Cells rows = {row_of(cells.min), row_of(cells.max)};
    if (cells_empty(cells))
        return;
    BOX_EACH (row, rows) {
        RowFacts facts = walls_row(sim, row);
        uint32_t wanted = row_bits(row, cells) & facts.open & ~facts.kept;
        if (wanted & facts.doorway)
            keep(sim, (Span){row, wanted & facts.doorway}, kept);
        wanted &= ~facts.doorway;
        while (wanted && (wanted &= ~trail_of(floods, row)->seen[row.z & CHUNK_MASK])) {
            if (flood(sim, floods, (Span){row, wanted & -wanted}, AMONG_UNKEPT)) {
                keep_found(sim, floods, kept);
                continue;
            }
            VEC_EACH (span, &floods->found)
                trail_of(floods, span->row)->outside[span->row.z & CHUNK_MASK] |= span->bits;
        }
    }
}

static int compare_spans(const void *first, const void *second) {
    return int3_compare(((const Span *)first)->row, ((const Span *)second)->row);
}

void floods_room(const Sim *sim, Floods *floods, Span seed) {
    flood(sim, floods, seed,
          walls_row(sim, seed.row).doorway & seed.bits ? AMONG_GATES : AMONG_ROOMS);
    Spans *found = &floods->found;
    VEC_SORT(found, compare_spans);
    size_t count = 0;
    VEC_EACH (span, found) {
        if (count && int3_equal(found->items[count - 1].row, span->row))
            found->items[count - 1].bits |= span->bits;
        else
            found->items[count++] = *span;
    }
    found->count = count;
}
