#include "render/coarse.h"

enum { QUARTER_CELLS = CHUNK_SIDE / 2, DEEP = 6 };
// In percent: how much more of its top's colour a wall takes at each level, and the light at its
// foot.
enum { TOP_SHARE = 20, FOOT_SHADE = 70 };

typedef struct {
    const Palette *palette;
    const Relief *relief;
    int stride;
    Facets facets;
    VEC(uint8_t) groups;
} Carver;

static Pixel multiplied(Pixel a, Pixel b) {
    return (Pixel){(uint8_t)(a.r * b.r / 255), (uint8_t)(a.g * b.g / 255),
                   (uint8_t)(a.b * b.b / 255), 0};
}

Pixel palette_color(const Palette *palette, CellValue type, Face face, Climate climate) {
    const Swatches *swatches = &palette->swatches;
    const Block *block = &swatches->content->blocks[type < swatches->block_count ? type : 0];
    return multiplied(
        swatches->sprites[face == FACE_TOP ? block->top : block->sprite],
        tint_at(&swatches->tints[block->tint], climate.temperature, climate.moisture));
}

static int depth_at(const Relief *relief, int index) {
    return CLAMP(relief->water[index] - relief->ground[index], 0, DEEP);
}

// That of one cell's top, in the climate of another.
static Pixel top_color(const Carver *carver, int index, int other) {
    const Relief *relief = carver->relief;
    Climate climate = relief->climate[other];
    Pixel color = palette_color(carver->palette, relief->top[index], FACE_TOP, climate);
    if (!depth_at(relief, index))
        return color;
    color = pixel_mixed(color,
                        palette_color(carver->palette, carver->palette->water, FACE_TOP, climate),
                        liquid_opacity(depth_at(relief, index) + 1) * 100 / UINT8_MAX);
    color.a = UINT8_MAX;
    return color;
}

// `cell` is in blocks, and behind it.
static void add(Carver *carver, Facet facet, Int3 cell) {
    int patch = PATCH_CELLS * carver->stride;
    facet.layer = LAYER_PLAIN;
    for (int i = 0; i < 4; i++)
        facet.corners[i] = CORNER_OUTDOORS;
    VEC_PUSH(&carver->facets, facet);
    VEC_PUSH(&carver->groups, (uint8_t)(cell.z / patch * TILE_PATCHES + cell.x / patch));
}

static uint64_t top_key(const Relief *relief, int index) {
    int depth = depth_at(relief, index);
    return (uint64_t)(uint16_t)relief_surface(relief, index) << 32 | (uint32_t)depth << 16 |
           (depth < DEEP ? relief->top[index] : 0);
}

static bool row_matches(const Relief *relief, const bool *done, int first, int width,
                        uint64_t key) {
    for (int i = first; i < first + width; i++)
        if (done[i] || top_key(relief, i) != key)
            return false;
    return true;
}

static void add_tops(Carver *carver) {
    const Relief *relief = carver->relief;
    bool done[LAYER_CELLS] = {0};
    for (int index = 0; index < LAYER_CELLS; index++) {
        if (done[index])
            continue;
        int x = index % CHUNK_SIDE, z = index / CHUNK_SIDE, width = 1, depth = 1;
        uint64_t key = top_key(relief, index);
        while ((x + width) % PATCH_CELLS && row_matches(relief, done, index + width, 1, key))
            width++;
        while ((z + depth) % PATCH_CELLS &&
               row_matches(relief, done, index + depth * CHUNK_SIDE, width, key))
            depth++;
        for (int row = 0; row < depth; row++)
            memset(&done[index + row * CHUNK_SIDE], true, (size_t)width);
        Int3 front = int3(x * carver->stride, relief_surface(relief, index), z * carver->stride);
        Facet top = {.front = {(int16_t)front.x, (int16_t)front.y, (int16_t)front.z},
                     .width = (uint16_t)(width * carver->stride),
                     .height = (uint16_t)(depth * carver->stride),
                     .face = FACE_TOP};
        for (int i = 0; i < 4; i++) {
            Int3 point = facet_point(&top, i & 1 ? top.width : 0, i & 2 ? top.height : 0);
            top.tints[i] = top_color(carver, index, relief_index(relief, point.x, point.z));
        }
        add(carver, top, front);
    }
}

typedef struct {
    int bottom, top, look; // `look` tells its colours apart
    bool seam;
} Wall;

static Wall wall_of(const Relief *relief, Int3 cell, Face face) {
    Int3 beside = int3_step(cell, face);
    int index = cell.z * CHUNK_SIDE + cell.x, top = relief_surface(relief, index);
    Axis across = face_axis(face);
    bool seam = (cell.on[across] & -QUARTER_CELLS) != (beside.on[across] & -QUARTER_CELLS);
    return (Wall){seam ? top - 1 : relief_surface(relief, beside.z * CHUNK_SIDE + beside.x), top,
                  depth_at(relief, index) ? -1 : relief->top[index], seam};
}

static void add_wall(Carver *carver, Int3 cell, Face face, Wall wall, int length) {
    const Relief *relief = carver->relief;
    int index = cell.z * CHUNK_SIDE + cell.x, stride = carver->stride;
    Int3 behind = int3(cell.x * stride, wall.bottom, cell.z * stride), front = behind;
    front.on[face_axis(face)] += face_sign(face) > 0 ? stride : -1;
    // A gentle slope is many steps of one block. From afar their tops and sides run together.
    Pixel side = palette_color(carver->palette, relief->top[index], face, relief->climate[index]),
          soil = palette_color(carver->palette, relief->soil[index], face, (Climate){0}),
          top = top_color(carver, index, index);
    int share = MIN(TOP_SHARE * (relief->at.y - 1), 50);
    bool steep = wall.top - wall.bottom > 2 * stride;
    Pixel upper = pixel_mixed(side, top, 40 + share / 2),
          lower =
              pixel_mixed(pixel_shaded(steep ? soil : side, FOOT_SHADE), top, steep ? 0 : share);
    if (depth_at(relief, index))
        lower = upper = top_color(carver, index, index);
    add(carver,
        (Facet){.tints = {lower, lower, upper, upper},
                .front = {(int16_t)front.x, (int16_t)front.y, (int16_t)front.z},
                .width = (uint16_t)(length * stride),
                .height = (uint16_t)(wall.top - wall.bottom),
                .face = (uint8_t)face,
                .form = wall.seam ? FORM_SEAM : FORM_FLAT},
        behind);
}

// A wall may reach lower than it has to, if that lets it go on further.
static void add_walls(Carver *carver, Face face, int row) {
    Axis along = face_u(face);
    Int3 cell = {0};
    cell.on[face_axis(face)] = row;
    while (cell.on[along] < CHUNK_SIDE) {
        Wall wall = wall_of(carver->relief, cell, face);
        Int3 end = cell;
        for (end.on[along]++; wall.bottom < wall.top && end.on[along] % PATCH_CELLS;
             end.on[along]++) {
            Wall next = wall_of(carver->relief, end, face);
            if (next.top != wall.top || next.look != wall.look || next.bottom >= next.top)
                break;
            wall.bottom = MIN(wall.bottom, next.bottom);
        }
        if (wall.bottom < wall.top)
            add_wall(carver, cell, face, wall, end.on[along] - cell.on[along]);
        cell = end;
    }
}

// What is built keeps every block, since it is mostly flat walls, and thin parts would vanish.
static void add_built(Carver *carver, const Chunks *built) {
    Mesher *mesher = mesher_create(2 * PATCH_CELLS);
    Quads quads = {0};
    VEC_EACH (chunk, built) {
        Int3 corner = int3_sub(chunk_origin((*chunk)->at), tile_origin(carver->relief->at));
        Climate climate = carver->relief->climate[relief_index(carver->relief, corner.x, corner.z)];
        mesher_run_alone(mesher, carver->palette->swatches.content, *chunk, &quads);
        VEC_EACH (quad, &quads) {
            Facet facet = facet_of(quad, carver->palette->swatches.tints, climate);
            Int3 front = int3_add(corner, int3(quad->front[0], quad->front[1], quad->front[2]));
            for (Axis axis = 0; axis < AXIS_COUNT; axis++)
                facet.front[axis] = (int16_t)front.on[axis];
            for (int i = 0; i < 4; i++)
                facet.tints[i] =
                    multiplied(facet.tints[i], carver->palette->swatches.sprites[quad->sprite]);
            facet.form = FORM_FLAT;
            Int3 behind = int3_step(front, face_opposite(quad->face));
            add(carver, facet,
                int3_min(int3_max(behind, corner),
                         int3_add(corner, int3(CHUNK_MASK, 0, CHUNK_MASK))));
        }
    }
    VEC_FREE(&quads);
    mesher_destroy(mesher);
}

void coarse_mesh(const Palette *palette, const Relief *relief, const Chunks *built, Sheaf *sheaf) {
    Carver carver = {.palette = palette, .relief = relief, .stride = 1 << relief->at.y};
    if (built->count)
        add_built(&carver, built);
    for (Face face = 0; face < FACE_COUNT; face++)
        for (int row = 0; face_axis(face) != AXIS_Y && row < CHUNK_SIDE; row++)
            add_walls(&carver, face, row);
    add_tops(&carver);
    sheaf_bind(sheaf, &carver.facets, carver.groups.items);
    VEC_FREE(&carver.facets);
    VEC_FREE(&carver.groups);
}
