// Faces are found 32 at a time with bit masks, and merged where sprite and light allow.
#include "render/mesher.h"

// The chunk with one more cell on every side; rows are padded to a round length.
enum { PADDED = CHUNK_SIDE + 2, STRIDE_Z = 36, STRIDE_Y = PADDED * STRIDE_Z };

typedef struct {
    Corner corners[4];
    uint32_t look; // sprite, draw and tint
} Cover;

struct Mesher {
    int span;
    bool unshaded;
    const Content *content;
    const Chunk *chunk, *around[3][3][3]; // by Y, Z and X; NULL is empty
    Int3 origin;
    int top; // the layers below this are meshed
    NameId unknown, block_count;
    Quads *quads;
    uint32_t masks[FACE_COUNT][CHUNK_SIDE][CHUNK_SIDE]; // bit u of [face][slice][v]
    uint32_t slices[FACE_COUNT];                        // which of them hold any
    uint32_t heights;                                   // the layers that hold any face
    Corner cells[PADDED * STRIDE_Y];                    // 0 where closed
    Cover covers[CHUNK_SIDE][CHUNK_SIDE];
};

Mesher *mesher_create(int span) {
    Mesher *mesher = NEW(Mesher);
    mesher->span = span;
    return mesher;
}

void mesher_destroy(Mesher *mesher) {
    free(mesher);
}

static const Layer no_layer;

ALWAYS_INLINE const Layer *layer_at(const Mesher *mesher, Int3 local) {
    Int3 side = int3_shift(local, CHUNK_BITS);
    const Chunk *chunk = mesher->around[side.y + 1][side.z + 1][side.x + 1];
    return chunk ? chunk->layers[local.y & CHUNK_MASK] : &no_layer;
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

// Takes away the faces that are against an opaque block, or those of a liquid against a liquid.
ALWAYS_INLINE void hide_faces(const Mesher *mesher, int y, bool is_cut, bool liquid,
                              uint32_t faces[FACE_COUNT][CHUNK_SIDE]) {
#define ROWS(layer) (liquid ? (layer)->liquid : (layer)->opaque)
    const Layer *layer = mesher->chunk->layers[y];
    const uint32_t *west = ROWS(layer_at(mesher, int3(-1, y, 0)));
    const uint32_t *east = ROWS(layer_at(mesher, int3(CHUNK_SIDE, y, 0)));
    const uint32_t *below = ROWS(layer_at(mesher, int3(0, y - 1, 0)));
    const uint32_t *above = ROWS(is_cut ? &no_layer : layer_at(mesher, int3(0, y + 1, 0)));
    uint32_t rows[PADDED];
    rows[0] = ROWS(layer_at(mesher, int3(0, y, -1)))[CHUNK_MASK];
    memcpy(rows + 1, ROWS(layer), sizeof layer->opaque);
    rows[PADDED - 1] = ROWS(layer_at(mesher, int3(0, y, CHUNK_SIDE)))[0];
    for (int z = 0; z < CHUNK_SIDE; z++) {
        uint32_t own = liquid ? rows[z + 1] : UINT32_MAX;
        faces[FACE_WEST][z] &= ~(own & (rows[z + 1] << 1 | west[z] >> CHUNK_MASK));
        faces[FACE_EAST][z] &= ~(own & (rows[z + 1] >> 1 | east[z] << CHUNK_MASK));
        faces[FACE_BOTTOM][z] &= ~(own & below[z]);
        faces[FACE_TOP][z] &= ~(own & above[z]);
        faces[FACE_NORTH][z] &= ~(own & rows[z]);
        faces[FACE_SOUTH][z] &= ~(own & rows[z + 2]);
    }
}

ALWAYS_INLINE void find_faces(Mesher *mesher, int y, bool is_cut) {
    const Layer *layer = mesher->chunk->layers[y];
    if (layer->shared && !layer->drawn[0])
        return;
    uint32_t faces[FACE_COUNT][CHUNK_SIDE], wet = 0;
    for (Face face = 0; face < FACE_COUNT; face++)
        memcpy(faces[face], layer->drawn, sizeof layer->drawn);
    hide_faces(mesher, y, is_cut, false, faces);
    for (int z = 0; z < CHUNK_SIDE; z++)
        wet |= layer->liquid[z];
    if (wet)
        hide_faces(mesher, y, is_cut, true, faces);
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
    const uint32_t *opaque = layer_at(mesher, corner)->opaque;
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

ALWAYS_INLINE void add_sky(Mesher *mesher, const SkyChunk *sky, int y) {
    for (int z = -1; y >= sky->low && z <= CHUNK_SIDE; z++) {
        Corner *restrict row = &mesher->cells[cell_index(int3(0, y, z))];
        for (int x = -1; x <= CHUNK_SIDE; x += CHUNK_SIDE + 1)
            row[x] |= row[x] ? (Corner)sky_level(sky, int3(x, y, z)) << CORNER_SKY : 0;
        uint32_t bits[FLOOD_BITS];
        for (int bit = 0; bit < FLOOD_BITS; bit++)
            bits[bit] = y < sky->high
                            ? (uint32_t)(sky->layers[y - sky->low].bits[bit][z + 1] >> SKY_MARGIN)
                            : UINT32_MAX;
#pragma GCC unroll 1
        for (int x = 0; x < CHUNK_SIDE; x++) {
            Corner level = (bits[0] >> x & 1) | (bits[1] >> x & 1) << 1 | (bits[2] >> x & 1) << 2 |
                           (bits[3] >> x & 1) << 3;
            row[x] |= row[x] ? level << CORNER_SKY : 0;
        }
    }
}

// With no lights, all is open air.
ALWAYS_INLINE void light_layer(Mesher *mesher, const Lights *lights, int y) {
    if (!lights) {
        for (int i = 0; i < STRIDE_Y; i++)
            mesher->cells[(y + 1) * STRIDE_Y + i] = CORNER_OUTDOORS / 4;
        return;
    }
    for (int side = 0; side < 9; side++)
        copy_light(mesher, lights, y, int3(side % 3 - 1, 0, side / 3 - 1));
    const SkyChunk *sky = sky_known(lights, mesher->chunk->at);
    if (sky)
        add_sky(mesher, sky, y);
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
    const Content *content = mesher->content;
    if (type >= mesher->block_count)
        return mesher->unknown;
    const Block *block = &content->blocks[type];
    NameId sprite = face == FACE_TOP      ? block->top
                    : face == FACE_BOTTOM ? block->bottom
                                          : block->sprite;
    if (paint && paint < names_count(&content->names[KIND_SPRITE]))
        return paint | block->draw << 16;
    uint32_t draw = block->liquid && block->draw == DRAW_GLASS ? DRAW_LIQUID : block->draw;
    bool tinted = (face != FACE_BOTTOM || draw >= DRAW_PLANT) && block->tint <= UINT8_MAX;
    return sprite | draw << 16 | (tinted ? block->tint << 24 : 0);
}

ALWAYS_INLINE uint8_t draw_of(uint32_t look) {
    return (uint8_t)(look >> 16);
}

ALWAYS_INLINE void emit(Mesher *mesher, const Cover *cover, Face face, Int3 front, int width,
                        int height) {
    VEC_RESERVE(mesher->quads, 1);
    Quad *quad = &mesher->quads->items[mesher->quads->count++];
    memcpy(quad->corners, cover->corners, sizeof quad->corners);
    quad->sprite = (uint16_t)cover->look;
    quad->draw = draw_of(cover->look);
    quad->tint = (uint8_t)(cover->look >> 24);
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
static bool show_open_face(Mesher *mesher, CellValue type, Cover *cover, Face face, Int3 cell) {
    if (draw_of(cover->look) == DRAW_PLANT)
        return false;
    Int3 front = int3_step(cell, face);
    if (front.y != mesher->top || mesher->top == CHUNK_SIDE)
        if (layer_at(mesher, front)->blocks.at[front.z & CHUNK_MASK][front.x & CHUNK_MASK] == type)
            return false;
    if (draw_of(cover->look) == DRAW_CUTOUT)
        emit_single(mesher, cover->look, face ^ 1, cell);
    for (int i = 0; draw_of(cover->look) == DRAW_LIQUID && i < 4; i++) // a bank does not shade it
        cover->corners[i] = 4 * mesher->cells[cell_index(front)];
    return true;
}

ALWAYS_INLINE Int3 cell_at(Face face, int slice, int u, int v) {
    return face_axis(face) == AXIS_X   ? int3(slice, v, u)
           : face_axis(face) == AXIS_Y ? int3(u, slice, v)
                                       : int3(u, v, slice);
}

// Gives corners at least the light of a white lamp of that share, and no more shade than if that
// many of their cells were open.
static void lift_corners(Corner corners[4], double glow, Corner open) {
    for (int i = 0; i < 4; i++) {
        Corner was = corners[i], count = MAX(was >> CORNER_COUNT, 1), now = MAX(count, open);
        corners[i] = now << CORNER_COUNT;
        for (int shift = 0; shift < CORNER_COUNT; shift += CORNER_BITS) {
            Corner own = (was >> shift & ((1U << CORNER_BITS) - 1)) * now / count,
                   least = shift < CORNER_SKY ? now * (Corner)(LIGHT_MAX * glow) : 0;
            corners[i] |= MAX(own, least) << shift;
        }
    }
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
        double glow = type < mesher->block_count ? mesher->content->blocks[type].glow : 0;
        if (glow > 0 || mesher->unshaded)
            lift_corners(cover->corners, glow, mesher->unshaded ? 4 : (Corner)(4 * glow));
        if (draw_of(cover->look) != DRAW_OPAQUE && !show_open_face(mesher, type, cover, face, cell))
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
        while ((u + width) & (mesher->span - 1) && masks[v] >> (u + width) & 1 &&
               same_cover(cover, cover + width))
            width++;
    uint32_t bits = UINT32_MAX >> (CHUNK_SIDE - width) << u;
    masks[v] ^= bits;
    bool grows = corners[0] == corners[2] && corners[1] == corners[3];
    while (grows && (v + height) & (mesher->span - 1) && (masks[v + height] & bits) == bits) {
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

ALWAYS_INLINE void mesh_plants(Mesher *mesher, int y) {
    const Layer *layer = mesher->chunk->layers[y];
    for (int z = 0; z < CHUNK_SIDE; z++) {
        uint32_t bits = layer->drawn[z] & ~layer->opaque[z] & ~layer->liquid[z];
        for (; bits; bits &= bits - 1) {
            Int3 cell = int3(__builtin_ctz(bits), y, z);
            uint32_t look = look_of_block(mesher, layer->blocks.at[z][cell.x], FACE_NORTH, 0);
            if (draw_of(look) == DRAW_PLANT)
                emit_single(mesher, look, FACE_TOP, cell);
        }
    }
}

static void mesh_panes(Mesher *mesher, const Grid *grid, Axis axis, int y) {
    const Values *panes = chunk_values(mesher->chunk, PLANE_PANE + axis, y);
    Cells layer = {int3(0, y, 0), int3(CHUNK_MASK, panes ? y : y - 1, CHUNK_MASK)};
    Face back = face_towards(axis, false);
    BOX_EACH (cell, layer) {
        CellValue type = panes->at[cell.z][cell.x];
        Int3 behind = int3_step(cell, back);
        if (!type || grid_block(grid, type)->draw == DRAW_NONE ||
            grid_opaque(grid, int3_add(mesher->origin, cell)) ||
            grid_opaque(grid, int3_add(mesher->origin, behind)))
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
        light_layer(mesher, lights, __builtin_ctzll(needed) - 1);
    for (uint32_t left = mesher->heights; left; left &= left - 1)
        mesh_plants(mesher, __builtin_ctz(left));
    // Spelled out, so that each is compiled for its own axes.
    mesh_faces(mesher, FACE_WEST);
    mesh_faces(mesher, FACE_EAST);
    mesh_faces(mesher, FACE_BOTTOM);
    mesh_faces(mesher, FACE_TOP);
    mesh_faces(mesher, FACE_NORTH);
    mesh_faces(mesher, FACE_SOUTH);
}

static void run(Mesher *mesher, const Content *content, const Lights *lights, int32_t cut,
                Quads *quads) {
    quads->count = 0;
    if (!(mesher->chunk = mesher->around[1][1][1]))
        return;
    mesher->content = content;
    mesher->origin = chunk_origin(mesher->chunk->at);
    mesher->top = (int)CLAMP((int64_t)cut - mesher->origin.y, 0, CHUNK_SIDE);
    mesher->quads = quads;
    mesher->block_count = names_count(&content->names[KIND_BLOCK]);
    names_find(&content->names[KIND_SPRITE], slice_of("sprites/blocks/unknown"), &mesher->unknown);
    mesh_chunk(mesher, lights, cut);
    for (int y = 0; lights && mesher->chunk->details && y < mesher->top; y++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            mesh_panes(mesher, lights->grid, axis, y);
}

void mesher_run(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads) {
    Cells sides = {int3(0, 0, 0), int3(2, 2, 2)};
    BOX_EACH (side, sides)
        mesher->around[side.y][side.z][side.x] =
            grid_loaded(lights->grid, int3_add(at, int3_sub(side, int3(1, 1, 1))));
    run(mesher, lights->grid->content, lights, cut, quads);
}

void mesher_run_unshaded(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads) {
    mesher->unshaded = true;
    mesher_run(mesher, lights, at, cut, quads);
    mesher->unshaded = false;
}

void mesher_run_alone(Mesher *mesher, const Content *content, const Chunk *chunk, Quads *quads) {
    memset(mesher->around, 0, sizeof mesher->around);
    mesher->around[1][1][1] = chunk;
    run(mesher, content, NULL, INT32_MAX, quads);
}
