#include "world/pieces.h"

#include <ctype.h>

static const char face_letters[] = "weduns";

void pieces_name_all(const Content *content, Names *names) {
    names->noun = "conduit";
    Buffer name = {0};
    uint32_t kinds = MIN(names_count(&content->names[KIND_CONDUIT]), CONDUIT_LIMIT + 1);
    for (uint32_t value = 0; value < kinds << FACE_COUNT; value++) {
        const char *conduit = content_name(content, KIND_CONDUIT, value >> FACE_COUNT);
        name.count = 0;
        buffer_append(&name, conduit, strlen(conduit));
        if (value && value != piece_value(MAX(value >> FACE_COUNT, 1), JOINS_ALL)) {
            VEC_PUSH(&name, ':');
            for (Face face = 0; face < FACE_COUNT; face++)
                if (value >> face & 1)
                    VEC_PUSH(&name, face_letters[face]);
        }
        names_add(names, buffer_slice(&name));
    }
    VEC_FREE(&name);
}

bool piece_read(const Content *content, Slice name, CellValue *value, Error *error) {
    size_t size = 0;
    while (size < name.size && name.bytes[size] != ':')
        size++;
    NameId conduit = 0;
    if (!content_require(content, KIND_CONDUIT, (Slice){name.bytes, size}, &conduit, error))
        return false;
    uint32_t joins = size == name.size ? JOINS_ALL : 0;
    for (size_t i = size + 1; i < name.size; i++) {
        const char *letter =
            memchr(face_letters, tolower((unsigned char)name.bytes[i]), FACE_COUNT);
        if (!letter)
            return error_set(error, "\"%.*s\": after the colon come some of the letters %s",
                             SLICE_PRINT(name), face_letters);
        joins |= 1U << (letter - face_letters);
    }
    *value = piece_value(conduit, joins);
    return true;
}

static CellValue known_piece(const Grid *grid, Spot spot) {
    CellValue value = grid_get(grid, PLANE_CONDUIT + (Plane)spot.lane, spot.cell);
    return value >> FACE_COUNT < names_count(&grid->content->names[KIND_CONDUIT]) ? value : 0;
}

NameId piece_conduit(const Grid *grid, Spot spot) {
    return known_piece(grid, spot) >> FACE_COUNT;
}

uint32_t piece_links(const Grid *grid, Spot spot) {
    uint32_t links = known_piece(grid, spot) & JOINS_ALL;
    for (Face face = 0; face < FACE_COUNT; face++)
        if (links >> face & 1 &&
            !(known_piece(grid, spot_step(spot, face)) >> face_opposite(face) & 1))
            links ^= 1U << face;
    return links;
}

void piece_lay(Grid *grid, Int3 cell, NameId conduit) {
    Spot spot = {cell, grid->content->conduits[conduit].lane};
    Plane plane = PLANE_CONDUIT + (Plane)spot.lane;
    grid_set(grid, plane, cell, piece_value(conduit, JOINS_ALL));
    for (Face face = 0; face < FACE_COUNT; face++) {
        CellValue beside = known_piece(grid, spot_step(spot, face));
        CellValue joined = (CellValue)(beside | 1 << face_opposite(face));
        if (beside && joined != beside)
            grid_set(grid, plane, int3_step(cell, face), joined);
    }
}

void piece_remove(Grid *grid, Spot spot) {
    grid_set(grid, PLANE_CONDUIT + (Plane)spot.lane, spot.cell, 0);
}

static void list_layer(const Grid *grid, const Values *values, Cells layer, int32_t lane,
                       Spots *spots) {
    BOX_EACH (cell, layer)
        if (values->at[cell.z & CHUNK_MASK][cell.x & CHUNK_MASK] &&
            piece_conduit(grid, (Spot){cell, lane}))
            VEC_PUSH(spots, (Spot){cell, lane});
}

static void list_lanes(const Grid *grid, Cells cells, uint32_t lanes, Spots *spots) {
    Cells chunks = cells_shift(cells, CHUNK_BITS);
    BOX_EACH (at, chunks) {
        const Chunk *chunk = grid_loaded(grid, at);
        Cells part = cells_overlap(cells, chunk_cells(at)), layer = part;
        for (int32_t lane = 0; chunk && chunk->details && lane < LANE_COUNT; lane++) {
            for (int32_t y = part.min.y; lanes >> lane & 1 && y <= part.max.y; y++) {
                const Values *values =
                    chunk_values(chunk, PLANE_CONDUIT + (Plane)lane, y & CHUNK_MASK);
                layer.min.y = layer.max.y = y;
                if (values)
                    list_layer(grid, values, layer, lane, spots);
            }
        }
    }
}

void pieces_within(const Grid *grid, Cells cells, Spots *spots) {
    list_lanes(grid, cells, UINT32_MAX, spots);
}

static int compare_chunks(const void *first, const void *second) {
    return int3_compare(*(const Int3 *)first, *(const Int3 *)second);
}

void pieces_all(const Grid *grid, uint32_t lanes, Spots *spots) {
    VEC(Int3) chunks = {0};
    TABLE_EACH (entry, &grid->chunks)
        VEC_PUSH(&chunks, int3_from_key(entry->key));
    VEC_SORT(&chunks, compare_chunks);
    VEC_EACH (at, &chunks)
        list_lanes(grid, chunk_cells(*at), lanes, spots);
    VEC_FREE(&chunks);
}

bool pieces_exposed(const Grid *grid, Int3 cell) {
    return !grid_opaque(grid, cell) || (!grid_get(grid, PLANE_SPRITE + FACE_TOP, cell) &&
                                        !grid_opaque(grid, int3_step(cell, FACE_TOP)));
}
