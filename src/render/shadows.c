// All the rays of a tile take each step together, so a step is a shifted copy of the heights.
#include "render/shadows.h"

enum { SAMPLE_SIDE = SHADOW_SIDE + 1 };
#define NO_GROUND (-4.0F * RELIEF_HEIGHT_LIMIT)
// In cells: the first step, and the least of those after it. Later ones are a share of the way.
#define FIRST_STEP 1.5
#define LEAST_STEP 1.0
#define STEP_SHARE 0.06
// In blocks, how far under the line of a shadow it is full, and it ends. A single step casts none.
#define DARK_BELOW 2.0F
#define BRIGHT_BELOW 0.4F
// The last share of a ray, over which what it meets counts for less and less.
#define FADING_SHARE 0.3
// A crown's share of its tree's height, and how much of the sun it takes.
#define CROWN_SHARE 0.7
#define SHADE_DEPTH 0.9
// In blocks: how high above the ground its shade ends.
#define SHADE_HEIGHT 3.5F
// In cells: anything smaller casts none.
#define LEAST_CROWN 0.7
// A facet is left whole if its corners give every point its share of the sun to within this.
#define TOLERANCE 0.17F

enum { HIDDEN_SUN = 1, HIDDEN_SKY = 2 };

typedef struct {
    float at[SAMPLE_SIDE][SAMPLE_SIDE];
} Samples;

// Copies the heights from one tile's part of the cells. `first` is in cells of that level.
static void sample_part(Samples *samples, Int3 first, Cells part, const Relief *source) {
    int coarser = source ? source->at.y - first.y : 0;
    for (int32_t z = part.min.z; z <= part.max.z; z++) {
        float *row = &samples->at[z - first.z][part.min.x - first.x];
        const int16_t *from =
            source ? &source->solid[(z >> coarser & CHUNK_MASK) * CHUNK_SIDE] : NULL;
        int count = part.max.x - part.min.x + 1;
        if (from && !coarser)
            for (int i = 0; i < count; i++)
                row[i] = from[(part.min.x & CHUNK_MASK) + i];
        else
            for (int i = 0; i < count; i++)
                row[i] = from ? (float)from[(part.min.x + i) >> coarser & CHUNK_MASK] : NO_GROUND;
    }
}

// Returns false, having done nothing, if all there is lower than `least`.
static bool sample(Samples *samples, Int3 first, Atlas atlas, double least) {
    Cells cells = {int3(first.x, 0, first.z),
                   int3(first.x + SAMPLE_SIDE - 1, 0, first.z + SAMPLE_SIDE - 1)},
          tiles = cells_shift(cells, CHUNK_BITS);
    bool any = false;
    BOX_EACH (at, tiles) {
        const Relief *source = atlas.find(atlas.context, int3(at.x, first.y, at.z));
        any |= source && source->highest > least;
    }
    if (!any)
        return false;
    BOX_EACH (at, tiles)
        sample_part(samples, first, cells_overlap(cells, chunk_cells(at)),
                    atlas.find(atlas.context, int3(at.x, first.y, at.z)));
    return true;
}

typedef struct {
    float across, along; // how far the rays are between two samples
    float weight;        // of what they meet
    float dark, bright;  // how far they have risen
} Stride;

VECTOR_CLONES
static void take_step(Shadow *restrict shadow, const Samples *restrict samples, Stride step) {
    for (int z = 0; z < SHADOW_SIDE; z++) {
        const float *near = samples->at[z], *far = samples->at[z + 1];
        for (int x = 0; x < SHADOW_SIDE; x++) {
            int i = z * SHADOW_SIDE + x;
            float north = near[x] + (near[x + 1] - near[x]) * step.across,
                  south = far[x] + (far[x + 1] - far[x]) * step.across;
            float height = shadow->feet[i] +
                           (north + (south - north) * step.along - shadow->feet[i]) * step.weight;
            shadow->dark[i] = MAX(shadow->dark[i], height - step.dark);
            shadow->bright[i] = MAX(shadow->bright[i], height - step.bright);
        }
    }
}

// A crown is a ball that is drawn out upwards, as far down as the trunk. `foot` is from the tile's
// origin.
static void shade_under(Shadow *shadow, const Relief *relief, Vec3 foot, Crown crown) {
    double tall = CROWN_SHARE * crown.height / 2, reach = MIN(shadow->beam.length, SHADE_REACH);
    Vec3 middle = vec3(foot.x, foot.y + crown.height - tall, foot.z), caster = shadow->beam.caster;
    caster.y = MAX(caster.y, 0.04);
    Vec3 way = vec3(caster.x, caster.y * crown.radius / tall, caster.z);
    way = vec3_scale(way, 1 / sqrt(vec3_dot(way, way)));
    Vec3 tip = vec3_sub(
        middle, vec3_scale(caster, CLAMP((middle.y + tall - relief->lowest) / caster.y, 0, reach)));
    Cells points = cells_union(cells_around(vec3_cell(middle), 0), cells_around(vec3_cell(tip), 0));
    points = cells_shift(cells_grow(points, (int32_t)crown.radius + 2), shadow->level);
    for (int z = MAX(points.min.z, 0); z <= MIN(points.max.z, CHUNK_SIDE); z++) {
        for (int x = MAX(points.min.x, 0); x <= MIN(points.max.x, CHUNK_SIDE); x++) {
            int i = z * SHADOW_SIDE + x;
            Vec3 to = vec3(middle.x - (x << shadow->level),
                           (middle.y - shadow->feet[i]) * crown.radius / tall,
                           middle.z - (z << shadow->level));
            double along = MAX(vec3_dot(to, way), 0),
                   inside =
                       1.1 - (vec3_dot(to, to) - along * along) / (crown.radius * crown.radius);
            if (inside > 0)
                shadow->clear[i] *=
                    (float)(1 - SHADE_DEPTH * MIN(1.8 * inside, 1) *
                                    CLAMP((1 - along / reach) / FADING_SHARE, 0, 1));
        }
    }
}

static void shade_under_trees(Shadow *shadow, const Relief *relief, Atlas atlas) {
    for (int i = 0; i < 9; i++) {
        Int3 at = int3_add(relief->at, int3(i % 3 - 1, 0, i / 3 - 1));
        const Relief *other = atlas.find(atlas.context, at);
        if (!other)
            continue;
        VEC_EACH (thing, &other->things) {
            if (!int3_equal(tile_holding(thing->cell, at.y), at))
                continue;
            Crown crown = atlas.casters.crown_of(atlas.casters.context, thing);
            if (MIN(crown.radius, crown.height) >= LEAST_CROWN * (1 << shadow->level))
                shade_under(shadow, relief,
                            cell_foot(int3_sub(thing->cell, tile_origin(relief->at))), crown);
        }
    }
}

// Follows a slab's shadow away from the light, and casts rays only from the ground that it meets.
static void hide_behind(Shadow *shadow, const Relief *relief, const Slab *slab, Vec3 light,
                        uint8_t hidden) {
    const double stride = 3;
    Vec3 origin = vec3_of(tile_origin(relief->at)), step = vec3_scale(light, -stride);
    Box box = slab_bounds(slab);
    box = (Box){vec3_sub(box.min, origin), vec3_sub(box.max, origin)};
    for (int done = 0; done * stride < SHADE_REACH && box.max.y > relief->lowest - 2; done++) {
        Box next = {vec3_add(box.min, step), vec3_add(box.max, step)}, swept = box_union(box, next);
        Cells points = cells_shift(box_cells(swept), shadow->level);
        for (int z = MAX(points.min.z, 0); z <= MIN(points.max.z, CHUNK_SIDE); z++) {
            for (int x = MAX(points.min.x, 0); x <= MIN(points.max.x, CHUNK_SIDE); x++) {
                int i = z * SHADOW_SIDE + x;
                Vec3 point = vec3(x << shadow->level, shadow->feet[i] + 0.05, z << shadow->level);
                if (!(shadow->hidden[i] & hidden) && box_meets(swept, (Box){point, point}) &&
                    !isinf(slab_ray(slab, vec3_add(origin, point), light)))
                    shadow->hidden[i] |= hidden;
            }
        }
        box = next;
    }
}

// Blocks with air under them, a run at a time.
static void add_overhangs(const Relief *relief, Slabs *slabs) {
    Vec3 origin = vec3_of(tile_origin(relief->at));
    double side = 1 << relief->at.y;
    for (int i = 0, run = 0; relief->overhung && i < LAYER_CELLS; i += run) {
        Overhang over = relief->overhangs[i];
        for (run = 1; (i + run) % CHUNK_SIDE && relief->overhangs[i + run].bottom == over.bottom &&
                      relief->overhangs[i + run].top == over.top;)
            run++;
        Vec3 middle = vec3((i % CHUNK_SIDE + run / 2.0) * side, over.bottom,
                           ((i >> CHUNK_BITS) + 0.5) * side);
        if (over.top > over.bottom)
            VEC_PUSH(slabs, (Slab){vec3_add(origin, middle), vec3(0, 0, -1), run * side / 2,
                                   side / 2, .height = over.top - over.bottom});
    }
}

// The sky's light already knows of blocks.
static void shade_under_buildings(Shadow *shadow, const Relief *relief, Atlas atlas) {
    Vec3 corner = vec3_of(tile_origin(relief->at)), caster = shadow->beam.caster;
    caster.y = MAX(caster.y, 0.04);
    Box ground = {vec3(corner.x, relief->lowest, corner.z),
                  vec3_add(corner, vec3(tile_side(relief->at), relief->highest + SHADE_REACH,
                                        tile_side(relief->at)))};
    Vec3 far = vec3(caster.x * SHADE_REACH, 0, caster.z * SHADE_REACH);
    atlas.scratch->count = 0;
    atlas.casters.add_built(
        atlas.casters.context,
        box_union(ground, (Box){vec3_add(ground.min, far), vec3_add(ground.max, far)}),
        atlas.scratch);
    VEC_EACH (slab, atlas.scratch)
        hide_behind(shadow, relief, slab, vec3(0, 1, 0), HIDDEN_SKY);
    if (shadow->beam.length <= 0)
        return;
    for (int i = 0; i < 9; i++) {
        Int3 at = int3_add(relief->at, int3(i % 3 - 1, 0, i / 3 - 1));
        const Relief *other = atlas.find(atlas.context, at);
        if (other && other->at.y == at.y)
            add_overhangs(other, atlas.scratch);
    }
    VEC_EACH (slab, atlas.scratch)
        hide_behind(shadow, relief, slab, caster, HIDDEN_SUN);
}

void shadow_cast(Shadow *shadow, const Relief *relief, Sunbeam beam, Atlas atlas) {
    shadow->beam = beam;
    shadow->level = relief->at.y;
    int stride = 1 << shadow->level;
    for (int i = 0; i < SHADOW_POINTS; i++) {
        shadow->feet[i] =
            relief
                ->ground[relief_index(relief, i % SHADOW_SIDE * stride, i / SHADOW_SIDE * stride)];
        shadow->clear[i] = 1;
        shadow->hidden[i] = 0;
        shadow->dark[i] = NO_GROUND;
        shadow->bright[i] = NO_GROUND + 1;
    }
    double level = MAX(hypot(beam.caster.x, beam.caster.z), 0.01),
           slope = MAX(beam.caster.y / level, 0.04);
    if (shadow->level <= SHADY_LEVEL && beam.length > 0)
        shade_under_trees(shadow, relief, atlas);
    if (shadow->level <= SHADY_LEVEL)
        shade_under_buildings(shadow, relief, atlas);
    Samples samples;
    for (double cells = FIRST_STEP; cells * stride < beam.length;
         cells += MAX(LEAST_STEP, cells * STEP_SHARE)) {
        double x = beam.caster.x / level * cells - 0.5, z = beam.caster.z / level * cells - 0.5,
               way = cells * stride;
        // The sun is not a point, so a shadow's edge is wider the further it falls.
        Stride step = {(float)(x - floor(x)), (float)(z - floor(z)),
                       (float)MIN((1 - way / beam.length) / FADING_SHARE, 1),
                       (float)(way * (slope * 1.06 + 0.025)) + DARK_BELOW,
                       (float)(way * (slope * 0.94 - 0.025)) + BRIGHT_BELOW};
        Int3 first = int3(relief->at.x * CHUNK_SIDE + floor_to_int(x), shadow->level,
                          relief->at.z * CHUNK_SIDE + floor_to_int(z));
        if (sample(&samples, first, atlas, (float)relief->lowest + step.bright))
            take_step(shadow, &samples, step);
    }
}

// Shade is known only at the ground, and what casts it must not stand in its own.
static float nearness_to_ground(const Shadow *shadow, int index, float height) {
    float under = (shadow->feet[index] + SHADE_HEIGHT - height) / (SHADE_HEIGHT - 1);
    return CLAMP(under, 0, 1);
}

static float sunlit_at(const Shadow *shadow, int index, float height) {
    float share = (height - shadow->dark[index]) / (shadow->bright[index] - shadow->dark[index]);
    return CLAMP(share, 0, 1) *
           (1 - (1 - shadow->clear[index]) * nearness_to_ground(shadow, index, height));
}

float shadow_sunlit(const Shadow *shadow, Vec3 point) {
    double x = CLAMP(point.x / (1 << shadow->level), 0, CHUNK_SIDE - 1e-6),
           z = CLAMP(point.z / (1 << shadow->level), 0, CHUNK_SIDE - 1e-6), sum = 0;
    for (int i = 0; i < 4; i++)
        sum += sunlit_at(shadow, ((int)z + i / 2) * SHADOW_SIDE + (int)x + i % 2, (float)point.y) *
               (1 - fabs((int)x + i % 2 - x)) * (1 - fabs((int)z + (i >> 1) - z));
    return (float)sum;
}

typedef struct {
    const Shadow *shadow;
    int32_t rise;
    Facets *out;
} Cutter;

// It is negative under a roof, as in a Vertex.
static float sunlit_on(const Cutter *cutter, const Facet *facet, int u, int v) {
    Int3 point = facet_point(facet, u, v);
    int level = cutter->shadow->level, half = 1 << level >> 1;
    int index = ((point.z + half) >> level) * SHADOW_SIDE + ((point.x + half) >> level);
    float height = (float)(point.y + cutter->rise),
          sunlit = sunlit_at(cutter->shadow, index, height);
    uint8_t hidden = cutter->shadow->hidden[index];
    if (!hidden)
        return sunlit;
    float left = hidden & HIDDEN_SUN ? 0 : sunlit;
    left += hidden & HIDDEN_SKY ? (1 - left) * SUNLIT_UNDER_A_ROOF : 0;
    return sunlit + (left - sunlit) * nearness_to_ground(cutter->shadow, index, height);
}

// How far it is from even along each of its axes.
static void measure(const Cutter *cutter, const Facet *facet, const float corners[4],
                    float errors[2]) {
    int stride = 1 << cutter->shadow->level;
    float twist = fabsf(corners[0] + corners[3] - corners[1] - corners[2]) / 4;
    errors[0] = errors[1] = twist;
    for (int v = 0; v <= facet->height; v += stride) {
        float along = (float)v / (float)facet->height, first = sunlit_on(cutter, facet, 0, v),
              last = sunlit_on(cutter, facet, facet->width, v);
        float error = MAX(fabsf(corners[0] + (corners[2] - corners[0]) * along - first),
                          fabsf(corners[1] + (corners[3] - corners[1]) * along - last));
        errors[1] = MAX(errors[1], error);
        for (int u = stride; u < facet->width; u += stride) {
            error = fabsf(first + (last - first) * (float)u / (float)facet->width -
                          sunlit_on(cutter, facet, u, v));
            errors[0] = MAX(errors[0], error);
        }
    }
}

static void cut(const Cutter *cutter, Facet facet) {
    int level = cutter->shadow->level,
        halves[2] = {facet.width >> level >> 1 << level, facet.height >> level >> 1 << level};
    float corners[4], errors[2] = {0};
    for (int i = 0; i < 4; i++) {
        corners[i] = sunlit_on(cutter, &facet, i & 1 ? facet.width : 0, i & 2 ? facet.height : 0);
        facet.sunlit[i] = vertex_sunlit(corners[i]);
    }
    if (facet.form != FORM_SEAM && (halves[0] || halves[1]))
        measure(cutter, &facet, corners, errors);
    if (halves[0] && errors[0] > TOLERANCE && (!halves[1] || errors[0] >= errors[1])) {
        cut(cutter, facet_part(&facet, 0, 0, halves[0], facet.height));
        cut(cutter, facet_part(&facet, halves[0], 0, facet.width - halves[0], facet.height));
    } else if (halves[1] && errors[1] > TOLERANCE) {
        cut(cutter, facet_part(&facet, 0, 0, facet.width, halves[1]));
        cut(cutter, facet_part(&facet, 0, halves[1], facet.width, facet.height - halves[1]));
    } else {
        VEC_PUSH(cutter->out, facet);
    }
}

static bool has_sky(const Facet *facet) {
    const Corner *corners = facet->corners;
    return (corners[0] | corners[1] | corners[2] | corners[3]) % CORNER_OPEN >> CORNER_SKY;
}

void shadow_apply(const Shadow *shadow, const Sheaf *plain, int32_t rise, Sheaf *lit) {
    Cutter cutter = {shadow, rise, &lit->facets};
    lit->facets.count = 0;
    memcpy(lit->bottoms, plain->bottoms, sizeof lit->bottoms);
    memcpy(lit->tops, plain->tops, sizeof lit->tops);
    for (int group = 0; group < GROUP_LIMIT; group++) {
        for (uint32_t i = plain->starts[group]; i < plain->starts[group + 1]; i++) {
            if (has_sky(&plain->facets.items[i]))
                cut(&cutter, plain->facets.items[i]);
            else
                VEC_PUSH(&lit->facets, plain->facets.items[i]);
        }
        lit->starts[group + 1] = (uint32_t)lit->facets.count;
    }
}
