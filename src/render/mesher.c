// Faces are found 32 at a time with bit masks, and merged where sprite and light allow.
#include "render/mesher.h"

// The chunk with one more cell on every side; rows are padded to a round length.
enum { PADDED = CHUNK_SIDE + 2, STRIDE_Z = 36, STRIDE_Y = PADDED * STRIDE_Z };

typedef struct {
    Corner corners[4];
    uint32_t look; // sprite and draw
} Cover;

struct Mesher {
    const Grid *grid;
    const Chunk *chunk;
    Int3 origin;
    int top; // the layers below this are meshed
    NameId unknown;
    Quads *quads;
    uint32_t masks[FACE_COUNT][CHUNK_SIDE][CHUNK_SIDE]; // bit u of [face][slice][v]
    uint32_t slices[FACE_COUNT];                        // which of them hold any
    uint32_t heights;                                   // the layers that hold any face
    Corner cells[PADDED * STRIDE_Y];                    // 0 where closed
    Cover covers[CHUNK_SIDE][CHUNK_SIDE];
};

Mesher *mesher_create(void) {
    return NEW(Mesher);
}

void mesher_destroy(Mesher *mesher) {
    free(mesher);
}

ALWAYS_INLINE const uint32_t *opaque_rows(const Mesher *mesher, Int3 local) {
    return grid_layer(mesher->grid, int3_add(mesher->origin, local))->opaque;
}

ALWAYS_INLINE void note_faces(Mesher *mesher, Face face, int y, const uint32_t rows[CHUNK_SIDE]) {
    uint32_t any = 0;
    for (int z = 0; z < CHUNK_SIDE; z++)
        any |= rows[z];
    if (!any)
        return;
    mesher->heights |= 1U << y;
    if (face_axis(face) == AXIS_Y) {
        memcpy(mesher->masks[face][y], rows, sizeof mesher->masks[face][y]);
        mesher->slices[face] |= 1U << y;
    } else if (face_axis(face) == AXIS_Z) {
        for (int z = 0; z < CHUNK_SIDE; z++) {
            mesher->masks[face][z][y] = rows[z];
            mesher->slices[face] |= (uint32_t)(rows[z] != 0) << z;
        }
    } else {
        mesher->slices[face] |= any;
        for (int z = 0; z < CHUNK_SIDE; z++)
            for (uint32_t bits = rows[z]; bits; bits &= bits - 1)
                mesher->masks[face][__builtin_ctz(bits)][y] |= 1U << z;
    }
}

ALWAYS_INLINE void find_faces(Mesher *mesher, int y, bool is_cut) {
    static const uint32_t nothing[CHUNK_SIDE];
    const Layer *layer = mesher->chunk->layers[y];
    if (layer->shared && !layer->drawn[0])
        return;
    const uint32_t *west = opaque_rows(mesher, int3(-1, y, 0));
    const uint32_t *east = opaque_rows(mesher, int3(CHUNK_SIDE, y, 0));
    const uint32_t *below = opaque_rows(mesher, int3(0, y - 1, 0));
    const uint32_t *above = is_cut ? nothing : opaque_rows(mesher, int3(0, y + 1, 0));
    uint32_t rows[PADDED], faces[FACE_COUNT][CHUNK_SIDE];
    rows[0] = opaque_rows(mesher, int3(0, y, -1))[CHUNK_MASK];
    memcpy(rows + 1, layer->opaque, sizeof layer->opaque);
    rows[PADDED - 1] = opaque_rows(mesher, int3(0, y, CHUNK_SIDE))[0];
    for (int z = 0; z < CHUNK_SIDE; z++) {
        uint32_t drawn = layer->drawn[z];
        faces[FACE_WEST][z] = drawn & ~(rows[z + 1] << 1 | west[z] >> CHUNK_MASK);
        faces[FACE_EAST][z] = drawn & ~(rows[z + 1] >> 1 | east[z] << CHUNK_MASK);
        faces[FACE_BOTTOM][z] = drawn & ~below[z];
        faces[FACE_TOP][z] = drawn & ~above[z];
        faces[FACE_NORTH][z] = drawn & ~rows[z];
        faces[FACE_SOUTH][z] = drawn & ~rows[z + 2];
    }
    for (Face face = 0; face < FACE_COUNT; face++)
        note_faces(mesher, face, y, faces[face]);
}

ALWAYS_INLINE int cell_index(Int3 local) {
    return (local.y + 1) * STRIDE_Y + (local.z + 1) * STRIDE_Z + local.x + 1;
}

// Copies the light of one layer of the neighbour at `side` (-1 to 1 in X and Z) where it is needed.
ALWAYS_INLINE void copy_light(Mesher *mesher, const Lights *lights, int y, Int3 side) {
    static const Values dark;
    static const uint32_t no_shade[CHUNK_SIDE];
    Int3 corner = int3(side.x * CHUNK_SIDE, y, side.z * CHUNK_SIDE),
         cell = int3_add(mesher->origin, corner);
    const LightChunk *chunk = lights_chunk(lights, int3_shift(cell, CHUNK_BITS));
    const Values *light =
        chunk && chunk->layers[cell.y & CHUNK_MASK] ? chunk->layers[cell.y & CHUNK_MASK] : &dark;
    const uint32_t *shade = chunk ? chunk->shade[cell.y & CHUNK_MASK] : no_shade;
    const uint32_t *opaque = opaque_rows(mesher, corner);
    for (int z = side.z < 0 ? CHUNK_MASK : 0; z <= (side.z > 0 ? 0 : CHUNK_MASK); z++) {
        uint32_t closed = opaque[z] | shade[z];
        int row = cell_index(int3(corner.x, y, corner.z + z));
        if (side.x) {
            int x = side.x < 0 ? CHUNK_MASK : 0;
            mesher->cells[row + x] = closed >> x & 1 ? 0 : corner_of(light->at[z][x]);
            continue;
        }
        Corner *restrict out = &mesher->cells[row];
#pragma GCC unroll 1
        for (int x = 0; x < CHUNK_SIDE; x++)
            out[x] = corner_of(light->at[z][x]) & ((closed >> x & 1) - 1);
    }
}

ALWAYS_INLINE void light_corners(const Mesher *mesher, Face face, Int3 front, Corner corners[4]) {
    static const int strides[AXIS_COUNT] = {1, STRIDE_Y, STRIDE_Z};
    const Corner *centre = &mesher->cells[cell_index(front)];
    for (int i = 0; i < 4; i++) {
        int u = strides[face_u(face)] * (i & 1 ? 1 : -1),
            v = strides[face_v(face)] * (i & 2 ? 1 : -1);
        Corner beside = centre[u] + centre[v];
        // Light does not squeeze between two blocks that meet at an edge.
        corners[i] = *centre + beside + (centre[u + v] & (0U - (beside != 0)));
    }
}

ALWAYS_INLINE uint32_t look_of_block(const Mesher *mesher, CellValue type, Face face,
                                     CellValue paint) {
    const Content *content = mesher->grid->content;
    if (type >= names_count(&content->names[KIND_BLOCK]))
        return mesher->unknown;
    const Block *block = &content->blocks[type];
    NameId sprite = face == FACE_TOP      ? block->top
                    : face == FACE_BOTTOM ? block->bottom
                                          : block->sprite;
    return (paint && paint < names_count(&content->names[KIND_SPRITE]) ? paint : sprite) |
           block->draw << 16;
}

ALWAYS_INLINE void emit(Mesher *mesher, const Cover *cover, Face face, Int3 front, int width,
                        int height) {
    VEC_RESERVE(mesher->quads, 1);
    Quad *quad = &mesher->quads->items[mesher->quads->count++];
    memcpy(quad->corners, cover->corners, sizeof quad->corners);
    quad->sprite = (uint16_t)cover->look;
    quad->draw = (uint8_t)(cover->look >> 16);
    quad->face = (uint8_t)face;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        quad->front[axis] = (int8_t)front.on[axis];
    quad->width = (uint8_t)width;
    quad->height = (uint8_t)height;
}

static void emit_single(Mesher *mesher, uint32_t look, Face face, Int3 front) {
    Cover cover = {.look = look};
    light_corners(mesher, face, front, cover.corners);
    emit(mesher, &cover, face, front, 1, 1);
}

// For a block that can be seen through: whether its face shows, and the inside of that face too
// if it has holes.
static bool show_open_face(Mesher *mesher, CellValue type, uint32_t look, Face face, Int3 cell) {
    Int3 front = int3_step(cell, face);
    if (front.y != mesher->top || mesher->top == CHUNK_SIDE)
        if (grid_get(mesher->grid, PLANE_BLOCK, int3_add(mesher->origin, front)) == type)
            return false;
    if (look >> 16 == DRAW_CUTOUT)
        emit_single(mesher, look, face ^ 1, cell);
    return true;
}

ALWAYS_INLINE Int3 cell_at(Face face, int slice, int u, int v) {
    return face_axis(face) == AXIS_X   ? int3(slice, v, u)
           : face_axis(face) == AXIS_Y ? int3(u, slice, v)
                                       : int3(u, v, slice);
}

ALWAYS_INLINE void cover_row(Mesher *mesher, Face face, int slice, int v, uint32_t *mask) {
    for (uint32_t bits = *mask; bits; bits &= bits - 1) {
        int u = __builtin_ctz(bits);
        Int3 cell = cell_at(face, slice, u, v);
        CellValue type = mesher->chunk->layers[cell.y]->blocks.at[cell.z][cell.x];
        const Values *paint = chunk_values(mesher->chunk, PLANE_SPRITE + face, cell.y);
        Cover *cover = &mesher->covers[v][u];
        cover->look = look_of_block(mesher, type, face, paint ? paint->at[cell.z][cell.x] : 0);
        light_corners(mesher, face, cell_at(face, slice + face_sign(face), u, v), cover->corners);
        if (cover->look >> 16 != DRAW_OPAQUE &&
            !show_open_face(mesher, type, cover->look, face, cell))
            *mask ^= 1U << u;
    }
}

ALWAYS_INLINE bool same_cover(const Cover *a, const Cover *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

// Takes the largest quad that starts at the row's first face. It may grow only in a direction in
// which its light does not change.
ALWAYS_INLINE void merge_from(Mesher *mesher, Face face, int slice, int v, uint32_t *masks) {
    int u = __builtin_ctz(masks[v]), width = 1, height = 1;
    const Cover *cover = &mesher->covers[v][u];
    const Corner *corners = cover->corners;
    if (corners[0] == corners[1] && corners[2] == corners[3])
        while (u + width < CHUNK_SIDE && masks[v] >> (u + width) & 1 &&
               same_cover(cover, cover + width))
            width++;
    uint32_t bits = UINT32_MAX >> (CHUNK_SIDE - width) << u;
    masks[v] ^= bits;
    bool grows = corners[0] == corners[2] && corners[1] == corners[3];
    while (grows && v + height < CHUNK_SIDE && (masks[v + height] & bits) == bits) {
        for (int i = 0; grows && i < width; i++)
            grows = same_cover(cover, &mesher->covers[v + height][u + i]);
        if (grows)
            masks[v + height++] ^= bits;
    }
    emit(mesher, cover, face, cell_at(face, slice + face_sign(face), u, v), width, height);
}

// Leaves the masks empty, ready for the next chunk.
ALWAYS_INLINE void mesh_faces(Mesher *mesher, Face face) {
    for (; mesher->slices[face]; mesher->slices[face] &= mesher->slices[face] - 1) {
        int slice = __builtin_ctz(mesher->slices[face]);
        uint32_t *masks = mesher->masks[face][slice], rows = 0;
        for (int v = 0; v < CHUNK_SIDE; v++)
            rows |= (uint32_t)(masks[v] != 0) << v;
        for (uint32_t left = rows; left; left &= left - 1)
            cover_row(mesher, face, slice, __builtin_ctz(left), &masks[__builtin_ctz(left)]);
        for (; rows; rows &= rows - 1)
            while (masks[__builtin_ctz(rows)])
                merge_from(mesher, face, slice, __builtin_ctz(rows), masks);
    }
}

static void mesh_panes(Mesher *mesher, Axis axis, int y) {
    const Values *panes = chunk_values(mesher->chunk, PLANE_PANE + axis, y);
    Cells layer = {int3(0, y, 0), int3(CHUNK_MASK, panes ? y : y - 1, CHUNK_MASK)};
    Face back = face_towards(axis, false);
    BOX_EACH (cell, layer) {
        CellValue type = panes->at[cell.z][cell.x];
        Int3 behind = int3_step(cell, back);
        if (!type || grid_block(mesher->grid, type)->draw == DRAW_NONE ||
            grid_opaque(mesher->grid, int3_add(mesher->origin, cell)) ||
            grid_opaque(mesher->grid, int3_add(mesher->origin, behind)))
            continue;
        uint32_t look = look_of_block(mesher, type, back, 0);
        emit_single(mesher, look, back, behind);
        emit_single(mesher, look, back ^ 1, cell);
    }
}

VECTOR_CLONES
static void mesh_chunk(Mesher *mesher, const Lights *lights, int32_t cut) {
    mesher->heights = 0;
    for (int y = 0; y < mesher->top; y++) {
        find_faces(mesher, y, mesher->origin.y + y + 1 == cut);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            mesher->heights |= (uint32_t)(chunk_values(mesher->chunk, PLANE_PANE + axis, y) != NULL)
                               << y;
    }
    uint64_t needed =
        mesher->heights | (uint64_t)mesher->heights << 1 | (uint64_t)mesher->heights << 2;
    for (; needed; needed &= needed - 1)
        for (int side = 0; side < 9; side++)
            copy_light(mesher, lights, __builtin_ctzll(needed) - 1,
                       int3(side % 3 - 1, 0, side / 3 - 1));
    // Spelled out, so that each is compiled for its own axes.
    mesh_faces(mesher, FACE_WEST);
    mesh_faces(mesher, FACE_EAST);
    mesh_faces(mesher, FACE_BOTTOM);
    mesh_faces(mesher, FACE_TOP);
    mesh_faces(mesher, FACE_NORTH);
    mesh_faces(mesher, FACE_SOUTH);
}

void mesher_run(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads) {
    quads->count = 0;
    mesher->grid = lights->grid;
    mesher->chunk = grid_chunk(mesher->grid, at);
    if (!mesher->chunk)
        return;
    mesher->origin = chunk_origin(at);
    mesher->top = (int)CLAMP((int64_t)cut - mesher->origin.y, 0, CHUNK_SIDE);
    mesher->quads = quads;
    names_find(&mesher->grid->content->names[KIND_SPRITE], slice_of("sprites/blocks/unknown"),
               &mesher->unknown);
    mesh_chunk(mesher, lights, cut);
    for (int y = 0; mesher->chunk->details && y < mesher->top; y++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            mesh_panes(mesher, axis, y);
}
