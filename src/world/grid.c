#include "world/grid.h"

#include "world/land.h"
#include "world/pieces.h"

enum { AREA_SEARCH_DEPTH = 16 };

const Block *grid_block(const Grid *grid, CellValue block) {
    static const Block missing = {.hardness = INFINITY,
                                  .title = {"Unknown block"},
                                  .solid = true,
                                  .airtight = true,
                                  .strength = INFINITY};
    const Content *content = grid->content;
    return block < names_count(&content->names[KIND_BLOCK]) ? &content->blocks[block] : &missing;
}

static void set_bits(uint32_t *row, uint32_t bits, bool on) {
    *row = on ? *row | bits : *row & ~bits;
}

static void fill_row(Values *values, int z, int x, int count, CellValue value) {
    for (int i = 0; i < count; i++)
        values->at[z][x + i] = value;
}

static void fill_block_row(const Grid *grid, Layer *layer, int z, int x, int count,
                           CellValue value) {
    const Block *block = grid_block(grid, value);
    uint32_t bits = UINT32_MAX >> (CHUNK_SIDE - count) << x;
    fill_row(&layer->blocks, z, x, count, value);
    set_bits(&layer->solid[z], bits, block->solid);
    set_bits(&layer->opaque[z], bits, block->draw == DRAW_OPAQUE);
    set_bits(&layer->airtight[z], bits, block->airtight);
    set_bits(&layer->liquid[z], bits, block->liquid);
    set_bits(&layer->drawn[z], bits, block->draw != DRAW_NONE);
}

Layer *grid_uniform_layer(Grid *grid, CellValue block) {
    while (grid->uniform.count <= block)
        VEC_PUSH(&grid->uniform, NULL);
    if (!grid->uniform.items[block]) {
        Layer *layer = grid->uniform.items[block] = NEW(Layer);
        layer->shared = true;
        for (int z = 0; z < CHUNK_SIDE; z++)
            fill_block_row(grid, layer, z, 0, CHUNK_SIDE, block);
    }
    return grid->uniform.items[block];
}

Grid *grid_create(const Content *content) {
    Grid *grid = NEW(Grid);
    grid->content = content;
    grid->bounds = cells_none();
    names_copy(&grid->blocks, &content->names[KIND_BLOCK]);
    names_copy(&grid->sprites, &content->names[KIND_SPRITE]);
    grid->areas.noun = "area";
    names_add(&grid->areas, slice_of(""));
    grid->pinned = cells_none();
    grid->taken.noun = "mark";
    names_add(&grid->taken, slice_of(""));
    names_add(&grid->taken, slice_of("taken"));
    pieces_name_all(content, &grid->pieces);
    grid_uniform_layer(grid, 0);
    return grid;
}

static void replace_layer(Layer **layer, Layer *with) {
    if (!(*layer)->shared)
        free(*layer);
    *layer = with;
}

void chunk_free(Chunk *chunk) {
    if (!chunk)
        return;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        replace_layer(&chunk->layers[y], NULL);
        for (int plane = 0; chunk->details && plane < PLANE_COUNT - 1; plane++)
            free(chunk->details->planes[plane][y]);
    }
    free(chunk->details);
    free(chunk);
}

void grid_destroy(Grid *grid) {
    if (!grid)
        return;
    TABLE_EACH (entry, &grid->chunks)
        chunk_free(entry->pointer);
    table_free(&grid->chunks);
    VEC_EACH (layer, &grid->uniform)
        free(*layer);
    VEC_FREE(&grid->uniform);
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        VEC_FREE(&grid->changes[watcher]);
    names_free(&grid->blocks);
    names_free(&grid->sprites);
    names_free(&grid->areas);
    names_free(&grid->pieces);
    names_free(&grid->taken);
    land_release(grid->land);
    free(grid->surveys);
    VEC_FREE(&grid->losses);
    free(grid);
}

static const Names *names_of(const Grid *grid, Plane plane) {
    if (plane >= PLANE_CONDUIT)
        return &grid->pieces;
    if (plane == PLANE_TAKEN)
        return &grid->taken;
    if (plane == PLANE_AREA)
        return &grid->areas;
    return plane >= PLANE_SPRITE && plane < PLANE_PANE ? &grid->sprites : &grid->blocks;
}

const char *grid_name(const Grid *grid, Plane plane, CellValue value) {
    return names_text(names_of(grid, plane), value);
}

bool grid_intern(Grid *grid, Plane plane, Slice name, CellValue *value, Error *error) {
    Names *names = (Names *)names_of(grid, plane);
    NameId id = 0;
    if (!names_find(names, name, &id)) {
        if (names_count(names) > UINT16_MAX)
            return error_set(error, "more than %d kinds of %s", UINT16_MAX, names->noun);
        id = names_add(names, name);
    }
    *value = (CellValue)id;
    return true;
}

static Chunk **ring_slot(Grid *grid, Int3 at) {
    return &grid->ring[at.y & (RING_HEIGHT - 1)][at.z & (RING_SIDE - 1)][at.x & (RING_SIDE - 1)];
}

Chunk *chunk_create(Int3 at, Layer *layer) {
    Chunk *chunk = NEW(Chunk);
    chunk->at = at;
    for (int y = 0; y < CHUNK_SIDE; y++)
        chunk->layers[y] = layer;
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        chunk->changed[watcher] = cells_none();
    return chunk;
}

static Chunk *insert(Grid *grid, Chunk *chunk) {
    table_set_pointer(&grid->chunks, int3_key(chunk->at), chunk);
    grid->copies++;
    return *ring_slot(grid, chunk->at) = chunk;
}

// Loading a chunk, and forgetting its copy, changes nothing but what has been worked out from it.
static bool minds_copies(Watcher watcher) {
    return watcher == WATCH_PICTURE;
}

static void mark(Grid *grid, Watcher watcher, Chunk *chunk, Cells cells) {
    if (!grid->watched[watcher] || !(chunk->touched || minds_copies(watcher)))
        return;
    if (cells_empty(chunk->changed[watcher]))
        VEC_PUSH(&grid->changes[watcher], chunk->at);
    chunk->changed[watcher] = cells_union(chunk->changed[watcher], cells);
}

void grid_adopt(Grid *grid, Chunk *chunk) {
    if (grid_loaded(grid, chunk->at))
        chunk_free(chunk);
    else
        mark(grid, WATCH_PICTURE, insert(grid, chunk), chunk_cells(chunk->at));
}

// All of a land's chunk becomes the world's own, so all of it is news to whoever keeps state.
static void touch(Grid *grid, Chunk *chunk) {
    if (chunk->touched)
        return;
    chunk->touched = true;
    grid->copies--;
    if (!grid->land)
        return;
    grid->bounds = cells_union(grid->bounds, chunk_cells(chunk->at));
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        if (watcher <= WATCH_SAVE || watcher == WATCH_AIR || watcher == WATCH_LAND)
            mark(grid, watcher, chunk, chunk_cells(chunk->at));
}

void grid_touch(Grid *grid, Int3 at) {
    Chunk *chunk = (Chunk *)grid_chunk(grid, at);
    if (chunk)
        touch(grid, chunk);
}

static Layer *own_layer(Chunk *chunk, int y) {
    if (chunk->layers[y]->shared) {
        chunk->layers[y] = memory_copy(chunk->layers[y], sizeof(Layer));
        chunk->layers[y]->shared = false;
    }
    return chunk->layers[y];
}

static void fill_blocks(Grid *grid, Chunk *chunk, int y, Cells local, CellValue value) {
    int width = local.max.x - local.min.x + 1;
    if (width == CHUNK_SIDE && local.max.z - local.min.z == CHUNK_MASK) {
        replace_layer(&chunk->layers[y], grid_uniform_layer(grid, value));
    } else if (!chunk->layers[y]->shared || chunk->layers[y]->blocks.at[0][0] != value) {
        Layer *layer = own_layer(chunk, y);
        for (int z = local.min.z; z <= local.max.z; z++)
            fill_block_row(grid, layer, z, local.min.x, width, value);
    }
}

static void fill_details(Chunk *chunk, Plane plane, int y, Cells local, CellValue value) {
    if (!value && !chunk_values(chunk, plane, y))
        return;
    if (!chunk->details)
        chunk->details = NEW(Details);
    Values **values = &chunk->details->planes[plane - 1][y];
    if (!*values)
        *values = NEW(Values);
    for (int z = local.min.z; z <= local.max.z; z++)
        fill_row(*values, z, local.min.x, local.max.x - local.min.x + 1, value);
}

static bool follows(Watcher watcher, Plane plane) {
    if (watcher == WATCH_LAND)
        return plane == PLANE_BLOCK;
    if (watcher == WATCH_AIR || watcher == WATCH_FLOORS)
        return plane == PLANE_BLOCK || (plane >= PLANE_PANE && plane < PLANE_AREA);
    return watcher < WATCH_LIGHT || (watcher == WATCH_CONDUITS) == (plane >= PLANE_CONDUIT);
}

static void note_losses(Grid *grid, Plane plane, Cells cells, CellValue value) {
    BOX_EACH (cell, cells) {
        if (grid->losses.count == LOSS_LIMIT)
            return;
        CellValue was = grid_get(grid, plane, cell);
        if (was && was != value)
            VEC_PUSH(&grid->losses, (Loss){cell, plane, was});
    }
}

static void note_overwritten(const Grid *grid, Plane plane, Cells cells, CellValue value) {
    BOX_EACH (cell, cells) {
        CellValue was = grid_get(grid, plane, cell);
        if (was != value)
            VEC_PUSH(grid->overwritten, (Loss){cell, plane, was});
    }
}

static void fill_in_chunk(Grid *grid, Plane plane, Int3 at, Cells cells, CellValue value) {
    bool needs_land = grid->land && (value || plane == PLANE_BLOCK);
    bool replaces_all =
        plane == PLANE_BLOCK && cells_volume(cells) == cells_volume(chunk_cells(at));
    Chunk *chunk =
        (Chunk *)(needs_land && !replaces_all ? grid_chunk(grid, at) : grid_loaded(grid, at));
    if (!value && !needs_land && (!chunk || (plane != PLANE_BLOCK && !chunk->details)))
        return;
    if (!chunk)
        chunk = insert(grid, chunk_create(at, grid_uniform_layer(grid, 0)));
    touch(grid, chunk);
    if (grid->notes_losses && (follows(WATCH_AIR, plane) || follows(WATCH_CONDUITS, plane)))
        note_losses(grid, plane, cells, value);
    if (grid->overwritten)
        note_overwritten(grid, plane, cells, value);
    grid->has_liquid |= plane == PLANE_BLOCK && grid_block(grid, value)->liquid;
    Cells local = {int3_sub(cells.min, chunk_origin(at)), int3_sub(cells.max, chunk_origin(at))};
    for (int y = local.min.y; y <= local.max.y; y++) {
        if (plane == PLANE_BLOCK)
            fill_blocks(grid, chunk, y, local, value);
        else
            fill_details(chunk, plane, y, local, value);
    }
    if (value)
        grid->bounds = cells_union(grid->bounds, cells);
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        if (follows(watcher, plane))
            mark(grid, watcher, chunk, cells);
}

void grid_fill(Grid *grid, Plane plane, Cells cells, CellValue value) {
    if (cells_empty(cells))
        return;
    Cells chunks = cells_shift(cells, CHUNK_BITS);
    BOX_EACH (at, chunks)
        fill_in_chunk(grid, plane, at, cells_overlap(cells, chunk_cells(at)), value);
}

void grid_set(Grid *grid, Plane plane, Int3 cell, CellValue value) {
    fill_in_chunk(grid, plane, int3_shift(cell, CHUNK_BITS), (Cells){cell, cell}, value);
}

void grid_drop(Grid *grid, Int3 at) {
    Chunk *chunk = table_pointer(&grid->chunks, int3_key(at));
    if (!chunk)
        return;
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        mark(grid, watcher, chunk, chunk_cells(at));
    if (*ring_slot(grid, at) == chunk)
        *ring_slot(grid, at) = NULL;
    table_remove(&grid->chunks, int3_key(at));
    grid->copies -= !chunk->touched;
    chunk_free(chunk);
}

void grid_remove_block(Grid *grid, Int3 cell) {
    grid_set(grid, PLANE_BLOCK, cell, 0);
    for (Face face = 0; face < FACE_COUNT; face++)
        grid_set(grid, PLANE_SPRITE + face, cell, 0);
}

bool grid_any_solid(const Grid *grid, Cells cells) {
    BOX_EACH (cell, cells)
        if (grid_solid(grid, cell))
            return true;
    return false;
}

CellValue grid_pane(const Grid *grid, Int3 cell, Face face) {
    return grid_get(grid, PLANE_PANE + face_axis(face),
                    face_sign(face) > 0 ? int3_step(cell, face) : cell);
}

void grid_set_pane(Grid *grid, Int3 cell, Face face, CellValue block) {
    grid_set(grid, PLANE_PANE + face_axis(face), face_sign(face) > 0 ? int3_step(cell, face) : cell,
             block);
}

CellValue grid_area_value(const Grid *grid, Int3 cell) {
    CellValue area = 0;
    for (int depth = 0; !area && depth < AREA_SEARCH_DEPTH; depth++)
        area = grid_get(grid, PLANE_AREA, int3(cell.x, cell.y - depth, cell.z));
    return area;
}

const char *grid_area(const Grid *grid, Int3 cell) {
    return names_text(&grid->areas, grid_area_value(grid, cell));
}

void grid_watch(Grid *grid, Watcher watcher) {
    grid->watched[watcher] = true;
    TABLE_EACH (entry, &grid->chunks)
        grid_mark(grid, watcher, int3_from_key(entry->key));
}

void grid_mark(Grid *grid, Watcher watcher, Int3 at) {
    Chunk *chunk = table_pointer(&grid->chunks, int3_key(at));
    if (chunk)
        mark(grid, watcher, chunk, chunk_cells(at));
}

bool grid_take_change(Grid *grid, Watcher watcher, Cells *cells) {
    if (!grid->changes[watcher].count)
        return false;
    Int3 at = grid->changes[watcher].items[--grid->changes[watcher].count];
    Chunk *chunk = table_pointer(&grid->chunks, int3_key(at));
    // A chunk that was dropped, and perhaps made again, has lost its box.
    *cells =
        chunk && !cells_empty(chunk->changed[watcher]) ? chunk->changed[watcher] : chunk_cells(at);
    if (chunk)
        chunk->changed[watcher] = cells_none();
    return true;
}
