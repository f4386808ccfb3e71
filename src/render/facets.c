#include "render/facets.h"

#include "base/random.h"

enum { ANIMATION_FPS = 8 };
// In blocks: how far a liquid is below the top of its cell, and how far plants sway.
#define SURFACE_DROP 0.12F
#define PLANT_SWAY 0.05
#define WEED_SWAY 0.18
// The depth of a liquid that nothing more is known about.
#define USUAL_DEPTH 2.0

uint8_t liquid_opacity(double depth) {
    return (uint8_t)MIN(90 + 30 * depth, 255);
}

Facet facet_of(const Quad *quad, const TintTable *tints, Climate climate) {
    static const uint8_t layers[] = {
        [DRAW_OPAQUE] = LAYER_OPAQUE, [DRAW_CUTOUT] = LAYER_CUTOUT, [DRAW_GLASS] = LAYER_GLASS,
        [DRAW_PLANT] = LAYER_CUTOUT,  [DRAW_LIQUID] = LAYER_GLASS,
    };
    bool liquid = quad->draw == DRAW_LIQUID;
    Pixel tint = quad->tint ? tint_at(&tints[quad->tint], climate.temperature, climate.moisture)
                            : (Pixel){255, 255, 255, 255};
    tint.a = liquid ? liquid_opacity(USUAL_DEPTH) : 0;
    const Corner *corners = quad->corners;
    return (Facet){.corners = {corners[0], corners[1], corners[2], corners[3]},
                   .tints = {tint, tint, tint, tint},
                   .front = {quad->front[0], quad->front[1], quad->front[2]},
                   .width = quad->width,
                   .height = quad->height,
                   .sprite = quad->sprite,
                   .face = quad->face,
                   .layer = layers[quad->draw],
                   .form = quad->draw == DRAW_PLANT           ? FORM_PLANT
                           : liquid && quad->face == FACE_TOP ? FORM_SURFACE
                                                              : FORM_FLAT};
}

// A quad is only merged along a way in which its corners' light stays the same, so its parts keep
// them.
Facet facet_part(const Facet *facet, int u, int v, int width, int height) {
    Facet part = *facet;
    part.front[face_u(facet->face)] = (int16_t)(facet->front[face_u(facet->face)] + u);
    part.front[face_v(facet->face)] = (int16_t)(facet->front[face_v(facet->face)] + v);
    part.width = (uint16_t)width;
    part.height = (uint16_t)height;
    float scale = 1.0F / ((float)facet->width * (float)facet->height);
    for (int i = 0; i < 4; i++) {
        int across = u + (i & 1) * width, along = v + i / 2 * height;
        float sums[5] = {0.5F, 0.5F, 0.5F, 0.5F, 0.5F};
        for (int from = 0; from < 4; from++) {
            float weight = scale * (float)((from & 1 ? across : facet->width - across) *
                                           (from & 2 ? along : facet->height - along));
            Pixel tint = facet->tints[from];
            const uint8_t values[] = {tint.r, tint.g, tint.b, tint.a, facet->sunlit[from]};
            for (size_t k = 0; k < COUNT_OF(sums); k++)
                sums[k] += weight * (float)values[k];
        }
        part.tints[i] =
            (Pixel){(uint8_t)sums[0], (uint8_t)sums[1], (uint8_t)sums[2], (uint8_t)sums[3]};
        part.sunlit[i] = (uint8_t)sums[4];
    }
    return part;
}

void sheaf_bind(Sheaf *sheaf, const Facets *facets, const uint8_t *groups) {
    uint32_t next[GROUP_LIMIT] = {0};
    for (size_t i = 0; i < facets->count; i++)
        next[groups[i]]++;
    for (int group = 0; group < GROUP_LIMIT; group++) {
        sheaf->starts[group + 1] = sheaf->starts[group] + next[group];
        next[group] = sheaf->starts[group];
        sheaf->bottoms[group] = INT16_MAX;
        sheaf->tops[group] = INT16_MIN;
    }
    sheaf->facets.count = 0;
    VEC_RESERVE(&sheaf->facets, facets->count);
    sheaf->facets.count = facets->count;
    for (size_t i = 0; i < facets->count; i++) {
        const Facet *facet = &facets->items[i];
        int group = groups[i], top = facet_point(facet, 0, facet->height).y;
        sheaf->facets.items[next[group]++] = *facet;
        sheaf->bottoms[group] = (int16_t)MIN(sheaf->bottoms[group], facet->front[AXIS_Y] - 1);
        sheaf->tops[group] = (int16_t)MAX(sheaf->tops[group], top + (facet->form == FORM_PLANT));
    }
}

static uint32_t brightness(const Facet *facet, int i) {
    Corner corner = facet->corners[i];
    uint32_t sum = (corner >> CORNER_COUNT) * 16 + facet->sunlit[i] / 8U;
    for (int shift = 0; shift < CORNER_COUNT; shift += CORNER_BITS)
        sum += corner >> shift & ((1U << CORNER_BITS) - 1);
    return sum;
}

static Vertex *add_vertices(const Easel *easel, SceneLayer layer) {
    Vertices *vertices = &easel->scene->layers[layer];
    VEC_RESERVE(vertices, 4);
    vertices->count += 4;
    return &vertices->items[vertices->count - 4];
}

static uint16_t cell_of(const Easel *easel, const Facet *facet) {
    const Sprite *sprite = &easel->lights->grid->content->sprites[facet->sprite];
    return sprite->frames == 1
               ? (uint16_t)sprite->first
               : sprite_cell(sprite, (uint32_t)(easel->scene->seconds * ANIMATION_FPS), VIEW_FRONT);
}

// `face` is the facet's own, as a constant.
ALWAYS_INLINE void add_face(const Easel *easel, const Facet *facet, Face face, SceneLayer layer,
                            TorchReach reach) {
    float bleed = layer == LAYER_GLASS ? 0 : easel->bleed, ends[AXIS_COUNT][2];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double first = easel->offset.on[axis] + facet->front[axis];
        if (axis == face_axis(face)) {
            ends[axis][0] = ends[axis][1] =
                (float)(first + (face_sign(face) < 0)) -
                (face == FACE_TOP && facet->form == FORM_SURFACE ? SURFACE_DROP : 0);
        } else {
            ends[axis][0] = (float)first - bleed;
            ends[axis][1] =
                (float)(first + (axis == face_u(face) ? facet->width : facet->height)) +
                (axis == AXIS_Y ? 0 : bleed); // a wall would show through the top above it
        }
    }
    // Splitting between the two corners that are more alike keeps shading from showing triangles.
    bool turned =
        brightness(facet, 0) + brightness(facet, 3) > brightness(facet, 1) + brightness(facet, 2);
    bool mirrored = face == FACE_NORTH || face == FACE_EAST, upright = face_axis(face) != AXIS_Y;
    uint16_t cell = cell_of(easel, facet);
    Vertex *vertices = add_vertices(easel, layer);
    for (int corner = 0; corner < 4; corner++) {
        int u = corner & 1, v = corner >> 1;
        Vertex *vertex = &vertices[corner ^ turned];
        *vertex =
            (Vertex){.light = facet->corners[corner],
                     .reach = reach,
                     .tint = facet->tints[corner],
                     .face = (uint8_t)(facet->tints[0].a ? FACE_TOP
                                                         : face), // a liquid is lit alike all over
                     .u = (uint8_t)(u != mirrored ? facet->width : 0),
                     .v = (uint8_t)(v != upright ? facet->height : 0),
                     .sunlit = facet->sunlit[corner],
                     .cell = cell};
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            vertex->position[axis] = ends[axis][axis == face_u(face) ? u : v];
    }
}

// Under water a stack of a plant is one stem, which bends the further the higher it is.
static double lean_at(const Easel *easel, Int3 cell, double up) {
    double seconds = easel->scene->seconds, phase = (cell.x + cell.z) * (M_PI / 8);
    if (!easel->scene->water.present)
        return PLANT_SWAY * up * sin(seconds * 1.7 + phase);
    if (up == 0 && grid_solid(easel->lights->grid, int3_step(cell, FACE_BOTTOM)))
        return 0;
    return WEED_SWAY * sin(seconds * 1.1 + phase - (cell.y + up) * 0.6);
}

static void add_plant(const Easel *easel, const Facet *facet, TorchReach reach) {
    Int3 own = facet_point(facet, 0, 0);
    Vec3 foot = vec3_add(easel->offset, cell_foot(own));
    double left = 1 - sqrt(foot.x * foot.x + foot.z * foot.z) / PLANT_RANGE;
    if (left <= 0)
        return;
    Int3 cell = int3_add(easel->origin, own);
    bool stacks = easel->scene->water.present;
    uint64_t dice = random_mix(int3_key(stacks ? int3(cell.x, 0, cell.z) : cell).low);
    double size = MIN(5 * left, 1) * (0.75 + (double)(dice & 255) / 1024);
    foot.x += (double)(dice >> 8 & 255) / 768 - 1.0 / 6;
    foot.z += (double)(dice >> 16 & 255) / 768 - 1.0 / 6;
    double height = stacks ? 1 : size;
    const double leans[] = {lean_at(easel, cell, 0), lean_at(easel, cell, height)};
    Vec3 across = vec3_scale(yaw_direction((double)(dice >> 24 & 255)), size / 2);
    for (int side = 0; side < 2; side++, across = vec3(-across.z, 0, across.x)) {
        Vertex *vertices = add_vertices(easel, LAYER_CUTOUT);
        for (int i = 0; i < 4; i++) {
            double u = i & 1 ? 1 : -1, up = i & 2 ? height : 0;
            vertices[i] = (Vertex){{(float)(foot.x + across.x * u + leans[i / 2]),
                                    (float)(foot.y + up), (float)(foot.z + across.z * u)},
                                   facet->corners[i],
                                   reach,
                                   facet->tints[i],
                                   FACE_TOP,
                                   (uint8_t)(i & 1),
                                   !(i & 2),
                                   facet->sunlit[i],
                                   .cell = cell_of(easel, facet)};
        }
    }
}

static void add_facet(const Easel *easel, const Facet *facet, TorchReach reach) {
    bool torchlit =
        facet->layer == LAYER_OPAQUE && memcmp(&reach, &(TorchReach){0}, sizeof reach) != 0;
    SceneLayer layer = torchlit ? LAYER_TORCHLIT : facet->layer;
    // Spelled out, so that each is compiled for its own axes.
    if (facet->form == FORM_PLANT)
        add_plant(easel, facet, reach);
    else if (facet->face == FACE_TOP)
        add_face(easel, facet, FACE_TOP, layer, reach);
    else if (facet->face == FACE_WEST)
        add_face(easel, facet, FACE_WEST, layer, reach);
    else if (facet->face == FACE_EAST)
        add_face(easel, facet, FACE_EAST, layer, reach);
    else if (facet->face == FACE_NORTH)
        add_face(easel, facet, FACE_NORTH, layer, reach);
    else if (facet->face == FACE_SOUTH)
        add_face(easel, facet, FACE_SOUTH, layer, reach);
    else
        add_face(easel, facet, FACE_BOTTOM, layer, reach);
}

Cells facet_front_cells(const Easel *easel, const Facet *facet) {
    Int3 front = int3_add(easel->origin, int3(facet->front[0], facet->front[1], facet->front[2]));
    Cells cells = {front, front};
    cells.max.on[face_u(facet->face)] += facet->width - 1;
    cells.max.on[face_v(facet->face)] += facet->height - 1;
    return cells;
}

static bool near_a_torch(const Easel *easel, const Facet *facet) {
    for (int i = 0; facet->layer != LAYER_PLAIN && i < easel->scene->torch_count; i++) {
        const Flood *flood = easel->scene->torches[i].flood;
        if (!cells_empty(cells_overlap(facet_front_cells(easel, facet),
                                       cells_around(flood->centre, flood->reach))))
            return true;
    }
    return false;
}

void facet_draw(const Easel *easel, const Facet *facet) {
    if (!near_a_torch(easel, facet)) {
        add_facet(easel, facet, (TorchReach){0});
        return;
    }
    // A wall may keep a torch from part of a merged quad, so it is taken apart again.
    Cells cells = facet_front_cells(easel, facet);
    BOX_EACH (cell, cells) {
        if (!sight_sees_any(easel->sight, (Cells){cell, cell}))
            continue;
        Int3 step = int3_sub(cell, cells.min);
        Facet single =
            facet_part(facet, step.on[face_u(facet->face)], step.on[face_v(facet->face)], 1, 1);
        add_facet(easel, &single, scene_torch_reach(easel->scene, easel->lights, cell));
    }
}
