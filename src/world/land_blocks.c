// Turns a survey into the blocks of one chunk. Caves and overhangs are noise on a coarse lattice,
// which is stretched to the cells.
#include "world/land_parts.h"
#include "world/noise.h"

// The lattice goes one step above the chunk, to tell how deep its top cells are buried.
enum { STEP = 4, SIDE = CHUNK_SIDE / STEP + 1, LEVELS = SIDE + 1, LATTICE = LEVELS * SIDE * SIDE };
enum { GROUPS = LAYER_CELLS / NOISE_LANES, CHUNK_CELLS = CHUNK_SIDE * LAYER_CELLS };
enum { NOISE_TUNNEL_A, NOISE_TUNNEL_B, NOISE_BULGE, NOISE_KINDS };
// The width of a mountain's bulges; and from where a tunnel's noise is high, it is a cavern.
#define BULGE_SIZE 26.0
#define CAVERN_ABOVE 0.52F

typedef struct {
    const Land *land;
    const LandSurvey *survey;
    Int3 origin;
    int top; // the layers from this up are empty
    bool has_caves, has_bulges;
    float lattice[NOISE_KINDS][LATTICE + NOISE_LANES];
    Floats8 planes[NOISE_KINDS][2][GROUPS]; // the levels below and above the layer in hand
    Ints8 tops[GROUPS], soils[GROUPS], depths[GROUPS], cave_fills[GROUPS], buried[GROUPS];
    Flagged cells[CHUNK_CELLS];
} Workshop;

ALWAYS_INLINE void sample_lattice(Workshop *shop) {
    const Land *land = shop->land;
    double size = land->kind.cave_size;
    Octave a = octave_of(land->seed, 100, size), b = octave_of(land->seed, 101, size * 0.9);
    Octave bulge = octave_of(land->seed, 102, BULGE_SIZE);
    uint32_t flat = (uint32_t)((1 << NOISE_BITS) * 1.7 / size),
             steep = (uint32_t)((1 << NOISE_BITS) * 1.6 / BULGE_SIZE);
    for (int first = 0; first < LATTICE; first += NOISE_LANES) {
        Ints8 index = (Ints8){0, 1, 2, 3, 4, 5, 6, 7} + first;
        Ints8 x = shop->origin.x + index % SIDE * STEP,
              z = shop->origin.z + index / SIDE % SIDE * STEP;
        Ints8 y = shop->origin.y + index / (SIDE * SIDE) * STEP;
        if (shop->has_caves) {
            *(Floats8 *)&shop->lattice[NOISE_TUNNEL_A][first] = noise3(a, flat, x, y, z);
            *(Floats8 *)&shop->lattice[NOISE_TUNNEL_B][first] = noise3(b, flat, x, y, z);
        }
        if (shop->has_bulges)
            *(Floats8 *)&shop->lattice[NOISE_BULGE][first] = noise3(bulge, steep, x, y, z);
    }
}

ALWAYS_INLINE void stretch_level(const float *level, Floats8 *plane) {
    enum { ROW = CHUNK_SIDE / NOISE_LANES };
    const Floats8 shares = {0, 0.25F, 0.5F, 0.75F, 0, 0.25F, 0.5F, 0.75F};
    Floats8 rows[SIDE][ROW];
    for (int z = 0; z < SIDE; z++) {
        for (int i = 0; i < ROW; i++) {
            const float *at = level + z * SIDE + 2 * i;
            rows[z][i] = floats_mix(
                (Floats8){at[0], at[0], at[0], at[0], at[1], at[1], at[1], at[1]},
                (Floats8){at[1], at[1], at[1], at[1], at[2], at[2], at[2], at[2]}, shares);
        }
    }
    for (int z = 0; z < CHUNK_SIDE; z++)
        for (int i = 0; i < ROW; i++)
            plane[z * ROW + i] =
                floats_mix(rows[z / STEP][i], rows[z / STEP + 1][i], ALL((float)(z % STEP) / STEP));
}

ALWAYS_INLINE void stretch_fields(Workshop *shop, int level) {
    for (int field = 0; field < NOISE_KINDS; field++)
        if (field == NOISE_BULGE ? shop->has_bulges : shop->has_caves)
            stretch_level(shop->lattice[field] + level * SIDE * SIDE,
                          shop->planes[field][level % 2]);
}

ALWAYS_INLINE Floats8 field_at(const Workshop *shop, int field, int y, int group) {
    const Floats8(*planes)[GROUPS] = shop->planes[field];
    return floats_mix(planes[y / STEP % 2][group], planes[(y / STEP + 1) % 2][group],
                      ALL((float)(y % STEP) / STEP));
}

static Flagged rock_at(const Land *land, int32_t height) {
    NameId rock = land->kind.stone;
    VEC_EACH (each, &land->features)
        if (each->feature.kind == FEATURE_LAYER && height >= each->feature.lowest &&
            height <= each->feature.highest)
            rock = each->feature.block;
    return land->flagged.items[rock];
}

// Goes down through the layers, counting how far each cell is under open air or water.
ALWAYS_INLINE void fill_layer(Workshop *shop, int y) {
    const Land *land = shop->land;
    const LandSurvey *survey = shop->survey;
    int32_t height = shop->origin.y + y;
    Ints8 rock = (Ints8){0} + (int32_t)rock_at(land, height),
          water = (Ints8){0} + (int32_t)land->flagged.items[land->kind.water];
    float radius = (float)(land->kind.cave_width / land->kind.cave_size * 0.8);
    // Tunnels narrow to nothing at their floor.
    float taper = CLAMP((float)(height - land->kind.cave_floor) / 8, 0, 1);
    for (int group = 0; group < GROUPS; group++) {
        int first = group * NOISE_LANES;
        Ints8 ground = *(const Ints8 *)&survey->ground[first], solid = height < ground;
        if (shop->has_bulges) {
            Floats8 bulge = floats_min(
                floats_max(1.8F * field_at(shop, NOISE_BULGE, y, group), ALL(-1)), ALL(1));
            solid =
                FLOATS_OF(height - ground) + 0.5F < bulge * *(const Floats8 *)&survey->rough[first];
        }
        Ints8 buried = shop->buried[group] = (shop->buried[group] + 1) & solid;
        Ints8 block =
            ints_choose(buried == 1, shop->tops[group],
                        ints_choose(buried <= shop->depths[group], shop->soils[group], rock));
        if (shop->has_caves) {
            Floats8 a = field_at(shop, NOISE_TUNNEL_A, y, group),
                    b = field_at(shop, NOISE_TUNNEL_B, y, group);
            Ints8 hollow = (a * a + b * b < radius * radius * taper) |
                           ((a * taper > CAVERN_ABOVE) & (height + 16 < ground));
            block = ints_choose(hollow & (height < *(const Ints8 *)&survey->roof[first]),
                                shop->cave_fills[group], block);
        }
        if (y < CHUNK_SIDE)
            *(Ints8 *)&shop->cells[y * LAYER_CELLS + first] =
                ints_choose(solid, block, water & (height < *(const Ints8 *)&survey->water[first]));
    }
}

VECTOR_CLONES static void fill_ground(Workshop *shop) {
    sample_lattice(shop);
    int start = MIN(shop->top + STEP, CHUNK_SIDE + STEP) - 1;
    stretch_fields(shop, start / STEP + 1);
    for (int y = start; y >= 0; y--) {
        if (y == start || y % STEP == STEP - 1)
            stretch_fields(shop, y / STEP);
        fill_layer(shop, y);
    }
}

static void prepare(Workshop *shop) {
    const Land *land = shop->land;
    const LandSurvey *survey = shop->survey;
    const Flagged *flagged = land->flagged.items;
    int32_t roof = INT32_MIN;
    bool rough = false;
    for (int i = 0; i < LAYER_CELLS; i++) {
        int group = i / NOISE_LANES, lane = i % NOISE_LANES;
        shop->tops[group][lane] = (int32_t)flagged[survey->top[i]];
        shop->soils[group][lane] = (int32_t)flagged[survey->soil[i]];
        shop->depths[group][lane] = 1 + land->biomes.items[survey->biome[i]].depth;
        shop->cave_fills[group][lane] = survey->flooded[i] ? (int32_t)flagged[land->kind.water] : 0;
        shop->buried[group][lane] = 0;
        roof = MAX(roof, survey->roof[i]);
        rough |= survey->rough[i] > 0;
    }
    int64_t bottom = shop->origin.y;
    shop->has_caves =
        roof > MAX(bottom, land->kind.cave_floor) && bottom + CHUNK_SIDE > land->kind.cave_floor;
    shop->has_bulges = rough && bottom + CHUNK_SIDE + STEP > survey->lowest;
}

// Each cube of the spacing may start a vein, which wanders inside its own chunk.
static void add_ore(Workshop *shop, const LandFeature *ore) {
    const Feature *feature = &ore->feature;
    double cubes = CHUNK_CELLS / ((double)feature->spacing * feature->spacing * feature->spacing) *
                   feature->chance;
    uint32_t dice = land_hash(ore->seed, shop->origin.x, shop->origin.y, shop->origin.z);
    for (int vein = (int)MIN(cubes + (dice >> 16) / 65536.0, LAYER_CELLS); vein > 0; vein--) {
        dice = land_hash(dice, vein, 0, 0);
        Int3 at = int3((int32_t)(dice & CHUNK_MASK), (int32_t)(dice >> 5 & CHUNK_MASK),
                       (int32_t)(dice >> 10 & CHUNK_MASK));
        int32_t height = shop->origin.y + at.y;
        if (height < feature->lowest || height > feature->highest || at.y >= shop->top ||
            !(ore->biomes >> shop->survey->biome[at.z * CHUNK_SIDE + at.x] & 1))
            continue;
        Flagged rock = rock_at(shop->land, height);
        for (int i = 0; i < feature->size; i++) {
            Flagged *cell = &shop->cells[(at.y * CHUNK_SIDE + at.z) * CHUNK_SIDE + at.x];
            *cell = *cell == rock ? shop->land->flagged.items[feature->block] : *cell;
            dice = dice * 0x2c1b3c6dU + 1;
            at = int3_min(int3_max(int3_step(at, (Face)((dice >> 16) % FACE_COUNT)), int3(0, 0, 0)),
                          int3(CHUNK_MASK, shop->top - 1, CHUNK_MASK));
        }
    }
}

static void add_plants(Workshop *shop, const LandFeature *plant) {
    const LandSurvey *survey = shop->survey;
    double chance = plant->feature.chance / plant->feature.spacing / plant->feature.spacing;
    for (int i = 0; i < LAYER_CELLS; i++) {
        int32_t x = survey->x + i % CHUNK_SIDE, z = survey->z + i / CHUNK_SIDE;
        int64_t y = (int64_t)survey->ground[i] - shop->origin.y;
        if (plant->biomes >> survey->biome[i] & 1 && y >= 0 && y < CHUNK_SIDE &&
            hash_is_within(land_hash(plant->seed, x, 0, z), chance) &&
            land_suits(plant, survey_column(survey, i), x, z))
            shop->cells[y * LAYER_CELLS + i] = shop->land->flagged.items[plant->feature.block];
    }
}

typedef uint16_t Shorts8 __attribute__((vector_size(2 * NOISE_LANES), aligned(2), may_alias));
typedef uint8_t Bytes8 __attribute__((vector_size(NOISE_LANES)));

// Returns false, having written nothing, if it is all one block.
VECTOR_CLONES static bool pack_layer(const Flagged *cells, Layer **packed) {
    Words8 differs = {0};
    for (int group = 0; group < GROUPS; group++)
        differs |= ((const Words8 *)cells)[group] ^ cells[0];
    uint32_t any = 0;
    for (int lane = 0; lane < NOISE_LANES; lane++)
        any |= differs[lane];
    if (!any)
        return false;
    Layer *layer = *packed = memory_resize(NULL, 1, sizeof(Layer));
    layer->shared = false;
    for (int z = 0; z < CHUNK_SIDE; z++) {
        uint32_t rows[FLAG_LIQUID - FLAG_SOLID + 1] = {0};
        for (int x = 0; x < CHUNK_SIDE; x += NOISE_LANES) {
            Words8 eight = *(const Words8 *)&cells[z * CHUNK_SIDE + x];
            *(Shorts8 *)&layer->blocks.at[z][x] = __builtin_convertvector(eight, Shorts8);
            uint64_t flags = (uint64_t) __builtin_convertvector(eight >> FLAG_SOLID, Bytes8);
            for (size_t flag = 0; flag < COUNT_OF(rows); flag++) // gathers one bit of each byte
                rows[flag] |=
                    (uint32_t)((flags >> flag & 0x0101010101010101U) * 0x0102040810204080U >> 56)
                    << x;
        }
        layer->solid[z] = rows[0];
        layer->opaque[z] = rows[FLAG_OPAQUE - FLAG_SOLID];
        layer->drawn[z] = rows[FLAG_DRAWN - FLAG_SOLID];
        layer->airtight[z] = rows[FLAG_AIRTIGHT - FLAG_SOLID];
        layer->liquid[z] = rows[FLAG_LIQUID - FLAG_SOLID];
    }
    return true;
}

static Cells columns_of(const LandSurvey *survey) {
    int32_t last = CHUNK_SIDE * survey->stride - 1;
    return (Cells){int3(survey->x, 0, survey->z), int3(survey->x + last, 0, survey->z + last)};
}

static int32_t ceiling_of(const LandSurvey *survey, const LandSites *sites) {
    int32_t ceiling = survey->highest + 1; // with room for plants
    VEC_EACH (site, sites)
        ceiling = MAX(ceiling, site->cells.max.y + 1);
    return ceiling;
}

int32_t land_ceiling(const Land *land, const LandSurvey *survey) {
    LandSites sites = {0};
    land_sites(land, columns_of(survey), &sites);
    int32_t ceiling = ceiling_of(survey, &sites);
    VEC_FREE(&sites);
    return ceiling;
}

static void make_cells(Workshop *shop, const LandSites *sites) {
    prepare(shop);
    fill_ground(shop);
    VEC_EACH (each, &shop->land->features) {
        if (each->feature.kind == FEATURE_ORE)
            add_ore(shop, each);
        if (each->feature.kind == FEATURE_PLANT &&
            shop->origin.y + CHUNK_SIDE > shop->survey->lowest)
            add_plants(shop, each);
    }
    VEC_EACH (site, sites)
        land_stamp(shop->land, site, shop->origin, shop->survey, shop->cells);
}

Chunk *land_generate(const Land *land, const LandSurvey *survey, Int3 at) {
    Chunk *chunk = chunk_create(at, land->uniform.items[0]);
    LandSites sites = {0};
    land_sites(land, columns_of(survey), &sites);
    int top = (int)CLAMP((int64_t)ceiling_of(survey, &sites) - chunk_origin(at).y, 0, CHUNK_SIDE);
    if (top) {
        Workshop shop; // not zeroed, since it is large
        shop.land = land;
        shop.survey = survey;
        shop.origin = chunk_origin(at);
        shop.top = top;
        make_cells(&shop, &sites);
        for (int y = 0; y < top; y++)
            if (!pack_layer(&shop.cells[y * LAYER_CELLS], &chunk->layers[y]))
                chunk->layers[y] = land->uniform.items[(CellValue)shop.cells[y * LAYER_CELLS]];
    }
    VEC_FREE(&sites);
    return chunk;
}
