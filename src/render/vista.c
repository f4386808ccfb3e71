#include "render/vista.h"

#include "render/horizon.h"

// What facets grow by for each block that they are away: about a fifth of a pixel.
#define BLEED 0.0004F
// How far down a seam is thought to hang, when asking whether it is in view.
enum { SEAM_DEPTH = 32 };

typedef struct {
    const Nearby *nearby;
    Easel easel;
    Int3 eye;
    float range;
    bool plan;
    float planes[4][AXIS_COUNT];
    Horizon horizon;
} Vista;

// Heights are from the eye.
static bool in_view(const Vista *vista, Square square, float bottom, float top) {
    bool inside = true;
    for (size_t i = 0; i < COUNT_OF(vista->planes); i++) {
        const float *plane = vista->planes[i];
        inside &= plane[0] * (square.x + (plane[0] > 0 ? square.side : 0)) +
                      plane[1] * (plane[1] > 0 ? top : bottom) +
                      plane[2] * (square.z + (plane[2] > 0 ? square.side : 0)) >=
                  0;
    }
    return inside;
}

static void place_easel(Vista *vista, Int3 origin) {
    vista->easel.origin = origin;
    vista->easel.offset = easel_offset(vista->easel.scene, origin);
}

// The lowest top that is drawn along the foot of a wall. Near tiles draw what is under water.
static int lowest_beside(const Vista *vista, const Facet *wall) {
    Int3 cell = int3_add(vista->easel.origin, int3(wall->front[0], 0, wall->front[2]));
    int lowest = INT16_MAX;
    for (int done = 0, step = 0; done < wall->width; done += step) {
        const Tile *tile = tiles_shown(vista->nearby->tiles, cell);
        if (!tile || !tile->relief)
            return wall->front[AXIS_Y] - SEAM_DEPTH;
        Int3 local = int3_sub(cell, tile_origin(tile->at));
        int index = relief_index(tile->relief, local.x, local.z);
        lowest = MIN(lowest, tile->at.y ? relief_surface(tile->relief, index)
                                        : tile->relief->ground[index] - 1);
        cell.on[face_u(wall->face)] += step = 1 << tile->at.y;
    }
    return lowest;
}

static void draw_seam(const Vista *vista, Facet seam) {
    int top = seam.front[AXIS_Y] + seam.height, bottom = lowest_beside(vista, &seam);
    if (bottom >= top)
        return;
    seam.front[AXIS_Y] = (int16_t)bottom;
    seam.height = (uint16_t)(top - bottom);
    memcpy(seam.sunlit, seam.sunlit + 2, 2);
    facet_draw(&vista->easel, &seam);
}

static bool faces_eye(const Vista *vista, const Facet *facet) {
    Axis axis = face_axis(facet->face);
    int32_t ahead = vista->eye.on[axis] - vista->easel.origin.on[axis] - facet->front[axis];
    if (vista->plan)
        return facet->face == FACE_TOP;
    return (ahead * face_sign(facet->face) >= 0) | (facet->form == FORM_PLANT) |
           (facet->form == FORM_SURFACE);
}

static bool may_show(const Vista *vista, const Facet *facet, float hidden) {
    Vec3 corner =
        vec3_add(vista->easel.offset, vec3(facet->front[0], facet->front[1], facet->front[2]));
    bool level = face_axis(facet->face) == AXIS_Y;
    int height = level ? facet->form == FORM_PLANT || facet->face == FACE_BOTTOM : facet->height;
    Square square = {(float)corner.x, (float)corner.z,
                     (float)MAX(facet->width, level ? facet->height : 0)};
    float bottom = (float)corner.y - (facet->form == FORM_SEAM ? SEAM_DEPTH : 1),
          top = (float)(corner.y + height);
    return top > hidden && in_view(vista, square, bottom, top);
}

// `hidden` is the height from the eye below which nothing shows.
static void draw_group(Vista *vista, const Sheaf *sheaf, int group, Square square, float hidden) {
    float rise = (float)vista->easel.offset.y, top = rise + (float)sheaf->tops[group],
          bottom =
              rise + (float)sheaf->bottoms[group] - (square.side > BRICK_SIDE ? SEAM_DEPTH : 0);
    if (sheaf->starts[group] == sheaf->starts[group + 1] || top <= hidden ||
        !in_view(vista, square, bottom, top))
        return;
    vista->easel.bleed = BLEED * (square_distance(square) + 2);
    for (uint32_t i = sheaf->starts[group]; i < sheaf->starts[group + 1]; i++) {
        const Facet *facet = &sheaf->facets.items[i];
        if (!faces_eye(vista, facet) || !may_show(vista, facet, hidden))
            continue;
        if (facet->form == FORM_SEAM)
            draw_seam(vista, *facet);
        else
            facet_draw(&vista->easel, facet);
    }
}

// The most sky light near the top of a wall, in front of it or beside it.
static int brightest_before(const Lights *lights, const Tile *tile, const Facet *wall) {
    int sky = 0, top = wall->front[AXIS_Y] + wall->height;
    for (int y = top - 1; y >= top - MIN(wall->height, SEAM_DEPTH); y -= 2) {
        const SkyChunk *known = sky_known(lights, int3(tile->at.x, y >> CHUNK_BITS, tile->at.z));
        for (int u = -1; known && u <= wall->width; u++) {
            Int3 cell = int3(wall->front[0], y & CHUNK_MASK, wall->front[2]);
            cell.on[face_u(wall->face)] += u;
            sky = MAX(sky, sky_level(known, cell));
        }
    }
    return sky;
}

// It goes up to where the seam of the coarse tile behind it takes over.
static void close_cave(const Vista *vista, const Tile *tile, Facet wall, int floor, float hidden) {
    int top = INT16_MAX;
    for (int u = 0; u < wall.width; u++) {
        Int3 point = int3(wall.front[0], 0, wall.front[2]);
        point.on[face_u(wall.face)] += u;
        top = MIN(top, tile->relief->ground[relief_index(tile->relief, point.x, point.z)] - 1);
    }
    if (top <= floor || (float)(top + vista->easel.offset.y) <= hidden)
        return;
    wall.front[AXIS_Y] = (int16_t)floor;
    wall.height = (uint16_t)(top - floor);
    int sky = brightest_before(vista->easel.lights, tile, &wall);
    CellValue soil = tile->relief->soil[relief_index(tile->relief, wall.front[0], wall.front[2])];
    for (int i = 0; i < 4; i++) {
        wall.corners[i] = 3 * (CORNER_OPEN | (Corner)sky << CORNER_SKY);
        wall.sunlit[i] = vertex_sunlit(0);
        wall.tints[i] =
            palette_color(&vista->nearby->tiles->palette, soil, wall.face, (Climate){0});
    }
    facet_draw(&vista->easel, &wall);
}

// A cave or an overhang ends in a wall where it leaves the near tiles.
static void close_caves(Vista *vista, const Tile *tile, Int3 patch, int floor, float hidden) {
    place_easel(vista, tile_origin(tile->at));
    for (Face face = 0; face < FACE_COUNT; face++) {
        Axis axis = face_axis(face);
        if (axis == AXIS_Y || patch.on[axis] != (face_sign(face) > 0 ? TILE_PATCHES - 1 : 0))
            continue;
        Int3 front = int3(patch.x * PATCH_CELLS, 0, patch.z * PATCH_CELLS);
        front.on[axis] += face_sign(face) > 0 ? PATCH_CELLS - 1 : 0;
        const Tile *beyond = tiles_shown(vista->nearby->tiles,
                                         int3_step(int3_add(vista->easel.origin, front), face));
        for (int u = 0; beyond && beyond->at.y && u < PATCH_CELLS;
             u += 2, front.on[face_u(face)] += 2)
            close_cave(vista, tile,
                       (Facet){.front = {(int16_t)front.x, 0, (int16_t)front.z},
                               .width = 2,
                               .face = (uint8_t)face_opposite(face),
                               .layer = LAYER_PLAIN},
                       floor, hidden);
    }
}

static void draw_bricks(Vista *vista, Tile *tile, Int3 patch, Square square, float hidden) {
    VEC_EACH (each, &tile->chunks) {
        NearChunk *chunk = *each;
        int first = patch.x + CHUNK_BRICKS * patch.z;
        if (!chunk->bricks.sheaf.facets.count || !(chunk->seen >> first & 0x1000100010001))
            continue;
        if (chunk->lit_by != tile->cast)
            shadow_apply(tile->shadow, &chunk->bricks.sheaf, chunk_origin(chunk->at).y,
                         &chunk->lit);
        chunk->lit_by = tile->cast;
        place_easel(vista, chunk_origin(chunk->at));
        for (int step = 0; step < CHUNK_BRICKS; step++) {
            int brick = first + 16 * outward(step, CHUNK_BRICKS,
                                             (vista->eye.y - vista->easel.origin.y) >> BRICK_BITS);
            if (chunk->seen >> brick & 1)
                draw_group(vista, &chunk->lit, brick, square, hidden);
        }
    }
}

static int coarse_floor(const Relief *relief, int x, int z) {
    int floor = INT16_MAX;
    for (int row = z * PLOT_CELLS; row < (z + 1) * PLOT_CELLS; row++)
        for (int i = x * PLOT_CELLS; i < (x + 1) * PLOT_CELLS; i++)
            floor = MIN(floor, relief_surface(relief, row * CHUNK_SIDE + i));
    return floor;
}

// Returns the lowest floor of its plots.
static double raise_horizon(Vista *vista, const Tile *tile, Int3 patch, Square square,
                            float hidden) {
    double lowest = INFINITY;
    for (int i = 0; i < 4; i++) {
        int x = i % 2, z = i / 2;
        Int3 plot = int3(2 * patch.x + x, 0, 2 * patch.z + z);
        double floor = tile->at.y ? coarse_floor(tile->relief, plot.x, plot.z)
                                  : nearby_floor(tile, plot.x, plot.z);
        lowest = MIN(lowest, floor);
        float height = (float)(floor - vista->easel.scene->camera.eye.y), half = square.side / 2;
        if (height > hidden)
            horizon_raise(&vista->horizon,
                          (Square){square.x + half * (float)x, square.z + half * (float)z, half},
                          height);
    }
    return lowest;
}

// The heights from the eye between which anything of a patch may be drawn.
static void bound_patch(const Vista *vista, const Tile *tile, Int3 patch, float *bottom,
                        float *top) {
    int group = patch.z * TILE_PATCHES + patch.x;
    int32_t low = INT32_MAX, high = INT32_MIN;
    if (tile->at.y) {
        low = tile->plain.bottoms[group] - SEAM_DEPTH;
        high = tile->plain.tops[group];
    }
    VEC_EACH (chunk, &tile->chunks) {
        if ((*chunk)->seen) {
            low = MIN(low, chunk_cells((*chunk)->at).min.y);
            high = MAX(high, chunk_cells((*chunk)->at).max.y + 1);
        }
    }
    *bottom = (float)(MIN(low, vista->eye.y) - vista->easel.scene->camera.eye.y);
    *top = (float)(MAX(high, vista->eye.y) - vista->easel.scene->camera.eye.y);
}

// Returns the height from the eye below which it is hidden.
static float draw_patch(Vista *vista, Tile *tile, Int3 patch) {
    int side = PATCH_CELLS << tile->at.y;
    Vec3 corner =
        easel_offset(vista->easel.scene,
                     int3_add(tile_origin(tile->at), int3(patch.x * side, 0, patch.z * side)));
    Square square = {(float)corner.x, (float)corner.z, (float)side};
    if (square_distance(square) > vista->range || (tile->at.y && !vista->nearby->sees_sky))
        return INFINITY;
    float bottom = 0, top = 0;
    bound_patch(vista, tile, patch, &bottom, &top);
    if (!tile->relief || !in_view(vista, square, bottom, top))
        return -INFINITY;
    if (vista->plan) {
        draw_bricks(vista, tile, patch, square, -INFINITY);
        return -INFINITY;
    }
    float hidden = horizon_over(&vista->horizon, square);
    if (hidden >= top)
        return hidden;
    double floor = raise_horizon(vista, tile, patch, square, hidden);
    if (tile->at.y) {
        if (tile->lit_by != tile->cast)
            shadow_apply(tile->shadow, &tile->plain, 0, &tile->lit);
        tile->lit_by = tile->cast;
        place_easel(vista, tile_origin(tile->at));
        draw_group(vista, &tile->lit, patch.z * TILE_PATCHES + patch.x, square, hidden);
        return hidden;
    }
    draw_bricks(vista, tile, patch, square, hidden);
    if (fabs(floor) < RELIEF_HEIGHT_LIMIT)
        close_caves(vista, tile, patch, (int)floor, hidden);
    return hidden;
}

static void draw_tile(Vista *vista, Tile *tile) {
    Int3 eye = int3_shift(int3_sub(vista->eye, tile_origin(tile->at)), BRICK_BITS + tile->at.y);
    for (int i = 0; i < 4; i++) {
        int x = outward(i % 2, 2, eye.x >> 1), z = outward(i / 2, 2, eye.z >> 1);
        Tile *part = tile->parts[2 * z + x];
        if (part)
            draw_tile(vista, part);
        for (int k = 0; !part && k < 4; k++) {
            Int3 patch = int3(2 * x + outward(k % 2, 2, eye.x - 2 * x), 0,
                              2 * z + outward(k / 2, 2, eye.z - 2 * z));
            tile->hidden[patch.z][patch.x] = draw_patch(vista, tile, patch);
        }
    }
}

static void reverse_quads(Vertices *vertices) {
    for (size_t first = 0, end = vertices->count; first + 4 < end; first += 4, end -= 4) {
        Vertex kept[4];
        memcpy(kept, &vertices->items[first], sizeof kept);
        memcpy(&vertices->items[first], &vertices->items[end - 4], sizeof kept);
        memcpy(&vertices->items[end - 4], kept, sizeof kept);
    }
}

void vista_draw(const Nearby *nearby, const Sight *sight, Scene *scene) {
    const Camera *camera = &scene->camera;
    Vista vista = {.nearby = nearby,
                   .easel = {.scene = scene, .lights = nearby->lights, .sight = sight},
                   .eye = vec3_cell(camera->eye),
                   .range =
                       (float)(scene->daylight.submerged ? scene->daylight.fog_end : camera->range),
                   .plan = camera->span != 0};
    for (size_t i = 0; i < COUNT_OF(vista.planes); i++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            vista.planes[i][axis] = (float)sight->frustum.planes[i].on[axis];
    horizon_clear(&vista.horizon);
    VEC_EACH (root, &nearby->tiles->roots)
        draw_tile(&vista, *root);
    reverse_quads(&scene->layers[LAYER_GLASS]);
}

static bool tile_may_show(const Tile *tile, Cells columns, float height) {
    Int3 origin = tile_origin(tile->at);
    Cells patches =
        cells_shift((Cells){int3_sub(columns.min, origin), int3_sub(columns.max, origin)},
                    BRICK_BITS + tile->at.y);
    for (int z = MAX(patches.min.z, 0); z <= MIN(patches.max.z, TILE_PATCHES - 1); z++) {
        for (int x = MAX(patches.min.x, 0); x <= MIN(patches.max.x, TILE_PATCHES - 1); x++) {
            const Tile *part = tile->parts[(z & 2) + x / 2];
            bool first = (z % 2 == 0 || z == patches.min.z) && (x % 2 == 0 || x == patches.min.x);
            if (part ? first && tile_may_show(part, columns, height) : height > tile->hidden[z][x])
                return true;
        }
    }
    return false;
}

bool vista_may_see(const Tiles *tiles, Cells columns, float height) {
    VEC_EACH (root, &tiles->roots)
        if (tile_may_show(*root, columns, height))
            return true;
    return false;
}
