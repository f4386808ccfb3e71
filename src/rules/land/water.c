// Water runs down into any empty cell, and sideways into one that the land had filled. So it floods
// a trench or a mine, but a single hole cannot drown the endless caves. Only touched chunks, and
// the cells just under them, take part.
#include "rules/land/nature.h"

#include "sim/walking.h"

enum { FLOW_LIMIT = 1024 };

static bool is_touched(const Grid *grid, Int3 cell) {
    const Chunk *chunk = grid_loaded(grid, int3_shift(cell, CHUNK_BITS));
    return chunk && chunk->touched;
}

static uint32_t liquid_row(const Grid *grid, Int3 first) {
    return grid_layer(grid, first)->liquid[first.z & CHUNK_MASK];
}

static void scan_row(Sim *sim, Int3 first) {
    const Grid *grid = sim->grid;
    bool own = is_touched(grid, first);
    if (!own && !is_touched(grid, int3_step(first, FACE_TOP)))
        return;
    uint32_t wet = liquid_row(grid, int3_step(first, FACE_TOP));
    if (!own && !wet)
        return;
    const Layer *layer = grid_layer(grid, first);
    int z = first.z & CHUNK_MASK;
    uint32_t open = ~layer->solid[z] & ~layer->liquid[z];
    if (own && open)
        wet |= layer->liquid[z] << 1 | layer->liquid[z] >> 1 |
               liquid_row(grid, int3_step(first, FACE_NORTH)) |
               liquid_row(grid, int3_step(first, FACE_SOUTH)) |
               (uint32_t)grid_liquid(grid, int3_step(first, FACE_WEST)) |
               (uint32_t)grid_liquid(grid, int3(first.x + CHUNK_SIDE, first.y, first.z))
                   << CHUNK_MASK;
    uint32_t plants = open & layer->drawn[z];
    uint32_t hanging =
        plants ? plants & ~grid_layer(grid, int3_step(first, FACE_BOTTOM))->solid[z] : 0;
    for (uint32_t bits = (open & wet) | hanging; bits; bits &= bits - 1)
        VEC_PUSH(&sim->nature->restless, int3(first.x + __builtin_ctz(bits), first.y, first.z));
}

void water_disturb(Sim *sim, Cells cells) {
    cells = cells_grow(cells, 1);
    Cells rows = {int3(cells.min.x >> CHUNK_BITS, cells.min.y, cells.min.z),
                  int3(cells.max.x >> CHUNK_BITS, cells.max.y, cells.max.z)};
    BOX_EACH (row, rows)
        scan_row(sim, int3(row.x * CHUNK_SIDE, row.y, row.z));
}

static bool was_filled(Sim *sim, Int3 cell) {
    Nature *nature = sim->nature;
    Int3 at = int3_shift(cell, CHUNK_BITS);
    if (!nature->original || !int3_equal(nature->original->at, at)) {
        chunk_free(nature->original);
        nature->original = land_generate(sim->grid->land, grid_survey(sim->grid, at), at);
    }
    const Layer *layer = nature->original->layers[cell.y & CHUNK_MASK];
    return (layer->solid[cell.z & CHUNK_MASK] | layer->liquid[cell.z & CHUNK_MASK]) >>
               (cell.x & CHUNK_MASK) &
           1;
}

// Returns whether the cell is to change, and to what.
static bool next_block(Sim *sim, Int3 cell, CellValue *next) {
    const Grid *grid = sim->grid;
    CellValue block = grid_get(grid, PLANE_BLOCK, cell);
    bool own = is_touched(grid, cell);
    if (block && grid_block(grid, block)->draw != DRAW_PLANT)
        return false;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Int3 beside = int3_step(cell, face);
        if (face == FACE_BOTTOM || !(own || (face == FACE_TOP && is_touched(grid, beside))) ||
            !grid_liquid(grid, beside) || grid_pane(grid, cell, face) ||
            (face != FACE_TOP && !was_filled(sim, cell)))
            continue;
        *next = grid_get(grid, PLANE_BLOCK, beside);
        return true;
    }
    *next = 0;
    return block && own && !grid_solid(grid, int3_step(cell, FACE_BOTTOM));
}

// By chunk first, so that each is generated afresh only once.
static int compare_cells(const void *first, const void *second) {
    Int3 a = *(const Int3 *)first, b = *(const Int3 *)second;
    int order = int3_compare(int3_shift(a, CHUNK_BITS), int3_shift(b, CHUNK_BITS));
    return order ? order : int3_compare(a, b);
}

void water_step(Sim *sim) {
    Nature *nature = sim->nature;
    VEC_SORT(&nature->restless, compare_cells);
    // All are decided before any is written, so water goes one cell a step.
    Int3 cells[FLOW_LIMIT], last = {0};
    CellValue blocks[FLOW_LIMIT];
    size_t count = 0, waiting = 0;
    for (size_t i = 0; i < nature->restless.count; i++) {
        Int3 cell = nature->restless.items[i];
        if (i && int3_equal(cell, last))
            continue;
        last = cell;
        if (count == FLOW_LIMIT)
            nature->restless.items[waiting++] = cell;
        else if (sim_check_cell(sim, cell, &(Error){""}) && next_block(sim, cell, &blocks[count]))
            cells[count++] = cell;
    }
    nature->restless.count = waiting;
    for (size_t i = 0; i < count; i++) {
        grid_set(sim->grid, PLANE_BLOCK, cells[i], blocks[i]);
        walking_wake(sim, (Cells){cells[i], cells[i]});
    }
}
