// The land from above: its height, its water and its climate.
#include "world/land_parts.h"
#include "world/noise.h"

// Where the continent's noise is lower than the first, caves are flooded. Between the two there are
// none, which keeps the sea out of the dry ones.
#define FLOODED_BELOW (-0.1F)
#define DRY_ABOVE (-0.04F)
// In blocks: the rock that is left over a cave, a river's depth, and a lake's.
enum { CAVE_ROOF = 7 };
#define RIVER_DEPTH 3.5F
#define LAKE_DEPTH 6.0
// As multiples of a lake's radius: where its bank is highest, and where that has sunk into the
// land.
#define LAKE_BANK 1.25
#define LAKE_SKIRT 2.0

typedef struct {
    Octave continent[4], hills[3], hilliness, ranges[2], ridges[4], rivers[3], heat[2], rain[2],
        mouths;
} Octaves;

static void set_octaves(Octave *octaves, size_t count, const Land *land, uint32_t *number,
                        double size) {
    for (size_t i = 0; i < count; i++, size *= 0.47)
        octaves[i] = octave_of(land->seed, ++*number, MAX(size, 2));
}

static Octaves octaves_of(const Land *land) {
    const LandKind *kind = &land->kind;
    Octaves all;
    uint32_t number = 0;
#define SET(member, size) \
    set_octaves((Octave *)&all.member, sizeof all.member / sizeof(Octave), land, &number, size)
    SET(continent, kind->continent_size);
    SET(hills, kind->hill_size);
    SET(hilliness, kind->hill_size * 4);
    SET(ranges, kind->mountain_size * 3);
    SET(ridges, kind->mountain_size);
    SET(rivers, kind->river_size);
    SET(heat, kind->climate_size);
    SET(rain, kind->climate_size * 0.6);
    SET(mouths, kind->cave_size * 1.5);
    return all;
}

// Eight columns, before lakes and biomes.
typedef struct {
    Floats8 height, rough, temperature, moisture, wobble;
    Ints8 has_caves, has_mouth, flooded;
} Relief;

ALWAYS_INLINE Floats8 ridges_at(const Octaves *octaves, Ints8 x, Ints8 z) {
    Floats8 sum = {0}, weight = ALL(0.55);
    for (size_t i = 0; i < COUNT_OF(octaves->ridges); i++) {
        Floats8 ridge = floats_unit(1 - 1.6F * floats_abs(noise2(octaves->ridges[i], x, z)));
        sum += ridge * ridge * weight;
        weight *= 0.2F + 0.3F * ridge; // valleys are smoother than crests
    }
    return sum;
}

ALWAYS_INLINE Relief relief_at(const LandKind *kind, const Octaves *octaves, Ints8 x, Ints8 z) {
    Floats8 continent = noise_layers(octaves->continent, 4, x, z) + (float)kind->land_bias;
    Floats8 hills = noise_layers(octaves->hills, 3, x, z);
    Floats8 hilliness = 0.25F + floats_ramp(noise2(octaves->hilliness, x, z), -0.25F, 0.35F);
    Floats8 range =
        floats_ramp(noise_layers(octaves->ranges, 2, x, z) + (float)kind->mountain_bias, 0, 0.5F) *
        floats_ramp(continent, 0, 0.25F);
    Floats8 inland = floats_ramp(continent, -0.02F, 0.08F);
    Floats8 height = floats_ramp(continent, -0.1F, 0.8F) * (float)kind->inland_height + 2 * inland -
                     floats_ramp(continent, 0.03F, -0.45F) * (float)kind->sea_depth - 1;
    height +=
        (hills + 0.45F * inland) * hilliness * (0.35F + 0.65F * inland) * (float)kind->hill_height;
    Floats8 peaks = range * ridges_at(octaves, x, z);
    height += peaks * (float)kind->mountain_height;

    // A river is where a noise crosses zero. Its valley is wider where the land is higher.
    Floats8 away =
        floats_abs(noise_layers(octaves->rivers, 3, x, z)) * (float)(kind->river_size / 1.5) +
        range * range * 400 - (float)(kind->river_width / 2);
    Floats8 bed =
        -RIVER_DEPTH * floats_unit(away * (float)(-2 / MAX(kind->river_width, 0.01)) * 1.5F);
    Floats8 valley = floats_ramp(away / (14 + 2.2F * floats_abs(height)), 0, 1);
    if (kind->river_width > 0)
        height = floats_min(height, floats_mix(bed + 0.3F, height, valley));

    Relief relief = {.height = height, .wobble = noise2(octaves->hills[2], x, z)};
    relief.rough =
        floats_ramp(peaks, 0.22F, 0.5F) * floats_ramp(height, 12, 40) * (float)kind->overhang;
    relief.rough = floats_choose(relief.rough < 0.5F, ALL(0), relief.rough);
    relief.temperature =
        floats_unit(0.56F + 0.8F * noise_layers(octaves->heat, 2, x, z) + 0.03F * relief.wobble -
                    floats_max(height, ALL(0)) * (float)kind->cooling);
    relief.moisture =
        floats_unit(0.5F + 0.8F * noise_layers(octaves->rain, 2, x, z) + 0.08F * hills);
    relief.flooded = continent < FLOODED_BELOW;
    relief.has_caves = (relief.flooded & (height < -2)) | (continent > DRY_ABOVE);
    relief.has_mouth =
        (noise2(octaves->mouths, x, z) > 0.3F) & (relief.flooded | (height > CAVE_ROOF));
    return relief;
}

VECTOR_CLONES static void survey_relief(const Land *land, const Octaves *octaves, const Ints8 *x,
                                        const Ints8 *z, size_t count, Relief *reliefs) {
    for (size_t i = 0; i < count; i++)
        reliefs[i] = relief_at(&land->kind, octaves, x[i], z[i]);
}

static Relief relief_of_one(const Land *land, const Octaves *octaves, int32_t x, int32_t z) {
    Relief relief;
    survey_relief(land, octaves, &(Ints8){x}, &(Ints8){z}, 1, &relief);
    return relief;
}

// The lake of one square. It lies level with the land at its middle, and has a bank all round.
typedef struct {
    bool known;
    int32_t square_x, square_z, x, z, level;
    double radius; // 0 if there is none
} Lake;

static void find_lake(const Land *land, const Octaves *octaves, int32_t x, int32_t z, Lake *lake) {
    int32_t side = land->kind.lake_spacing;
    if (lake->known && (uint32_t)x - (uint32_t)lake->square_x < (uint32_t)side &&
        (uint32_t)z - (uint32_t)lake->square_z < (uint32_t)side)
        return;
    *lake = (Lake){true, floor_divide(x, side) * side, floor_divide(z, side) * side, 0, 0, 0, 0};
    uint32_t hash = land_hash(land->seed, lake->square_x, 1, lake->square_z);
    if (!hash_is_within(hash, land->kind.lake_chance))
        return;
    lake->x = lake->square_x + side * 3 / 8 + (int32_t)(hash >> 16 & 15) * side / 64;
    lake->z = lake->square_z + side * 3 / 8 + (int32_t)(hash >> 20 & 15) * side / 64;
    Relief middle = relief_of_one(land, octaves, lake->x, lake->z);
    lake->level = floor_to_int(middle.height[0]) - 1;
    if (lake->level > 2 && lake->level < land->kind.inland_height + land->kind.hill_height &&
        middle.rough[0] == 0)
        lake->radius = side * (0.07 + 0.05 * (hash >> 24) / 255);
}

typedef struct {
    double height, rough;
    int32_t water;
    bool sealed; // no cave may open here
} Surface;

static void add_lake(const Lake *lake, int32_t x, int32_t z, double wobble, Surface *surface) {
    double dx = (double)x - lake->x, dz = (double)z - lake->z;
    double out = sqrt(dx * dx + dz * dz) / lake->radius / (1 + 0.45 * CLAMP(wobble, -1, 1));
    if (out >= LAKE_SKIRT)
        return;
    double bank = lake->level + 0.6, share = (out - LAKE_BANK) / (LAKE_SKIRT - LAKE_BANK);
    share = share < 0 ? 0 : share * share * (3 - 2 * share);
    surface->height =
        out < 1 ? bank - LAKE_DEPTH * (1 - out * out) : bank + (surface->height - bank) * share;
    surface->rough = surface->rough * share < 0.5 ? 0 : surface->rough * share;
    surface->water = out < LAKE_BANK ? lake->level : surface->water;
    surface->sealed = true;
}

static uint8_t choose_biome(const Land *land, int32_t ground, float temperature, float moisture) {
    uint8_t best = 0;
    float nearest = INFINITY;
    for (size_t i = 0; i < land->biomes.count; i++) {
        const Biome *biome = &land->biomes.items[i];
        float warmer = temperature - (float)biome->temperature,
              wetter = moisture - (float)biome->moisture;
        float distance = warmer * warmer + wetter * wetter +
                         (ground < biome->lowest || ground > biome->highest ? 9.0F : 0);
        best = distance < nearest ? (uint8_t)i : best;
        nearest = MIN(nearest, distance);
    }
    return best;
}

static void finish_column(const Land *land, const Relief *relief, int lane, Surface surface,
                          uint32_t dice, LandSurvey *survey, int index) {
    int32_t ground = floor_to_int(surface.height);
    // A little dither, so that one biome frays into the next.
    float jitter = (float)(dice & 255) * (0.012F / 255);
    survey->biome[index] =
        choose_biome(land, ground + (int32_t)(dice >> 8 & 3) * (ground > CAVE_ROOF),
                     relief->temperature[lane] + jitter, relief->moisture[lane] - jitter);
    const Biome *biome = &land->biomes.items[survey->biome[index]];
    bool is_shore = ground <= surface.water && biome->shore;
    survey->ground[index] = ground;
    survey->water[index] = land->kind.water ? surface.water : land->kind.cave_floor;
    survey->rough[index] = (float)surface.rough;
    survey->roof[index] =
        !relief->has_caves[lane] || land->kind.cave_width == 0 ? land->kind.cave_floor
        : relief->has_mouth[lane] && !surface.sealed
            ? ground + (int32_t)surface.rough + 1
            : MIN(ground,
                  ground <= surface.water + 2 ? surface.water - (int32_t)LAKE_DEPTH : ground) -
                  CAVE_ROOF;
    survey->flooded[index] = relief->flooded[lane];
    survey->top[index] = (CellValue)(is_shore ? biome->shore : biome->top);
    survey->soil[index] = (CellValue)(is_shore ? biome->shore : biome->soil);
    survey->temperature[index] = (uint8_t)(relief->temperature[lane] * 255);
    survey->moisture[index] = (uint8_t)(relief->moisture[lane] * 255);
    survey->lowest = MIN(survey->lowest, ground - (int32_t)surface.rough - 1);
    survey->highest =
        MAX(survey->highest, MAX(ground + (int32_t)surface.rough + 1, survey->water[index]));
}

static void survey_points(const Land *land, int count, LandSurvey *survey) {
    enum { GROUPS = LAYER_CELLS / NOISE_LANES };
    const Ints8 lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    Octaves octaves = octaves_of(land);
    Ints8 x[GROUPS], z[GROUPS];
    Relief reliefs[GROUPS];
    int groups = (count + NOISE_LANES - 1) / NOISE_LANES;
    for (int i = 0; i < groups; i++) {
        x[i] = survey->x + (lanes + i * NOISE_LANES % CHUNK_SIDE) * survey->stride;
        z[i] = (Ints8){0} + survey->z + i * NOISE_LANES / CHUNK_SIDE * survey->stride;
    }
    survey_relief(land, &octaves, x, z, (size_t)groups, reliefs);
    survey->lowest = INT32_MAX;
    survey->highest = INT32_MIN;
    Lake lake = {0};
    for (int i = 0; i < count; i++) {
        const Relief *relief = &reliefs[i / NOISE_LANES];
        int lane = i % NOISE_LANES;
        int32_t at_x = x[i / NOISE_LANES][lane], at_z = z[i / NOISE_LANES][lane];
        Surface surface = {relief->height[lane], relief->rough[lane], 0, false};
        find_lake(land, &octaves, at_x, at_z, &lake);
        if (lake.radius > 0)
            add_lake(&lake, at_x, at_z, relief->wobble[lane], &surface);
        finish_column(land, relief, lane, surface, land_hash(land->seed, at_x, 2, at_z), survey, i);
    }
}

void land_survey(const Land *land, int32_t x, int32_t z, int32_t stride, LandSurvey *survey) {
    survey->x = x;
    survey->z = z;
    survey->stride = stride;
    survey_points(land, LAYER_CELLS, survey);
}

LandColumn land_column(const Land *land, int32_t x, int32_t z) {
    LandSurvey survey; // not zeroed, since only its first column is made
    survey.x = x;
    survey.z = z;
    survey.stride = 0;
    survey_points(land, 1, &survey);
    return survey_column(&survey, 0);
}
