// Where plants and things may stand, and where new players do.
#include "world/land_parts.h"

// How far apart the places are that are tried for new players, and how many rings of them.
enum { SPAWN_STRIDE = 24, SPAWN_RINGS = 160, SPAWN_CLEARING = 3, SPAWN_LOWEST = 4 };

// Blends four dice at the corners of a square, which is noise enough for patches.
static bool is_in_patch(const LandFeature *feature, int32_t x, int32_t z) {
    int32_t side = feature->feature.patches, left = floor_divide(x, side),
            near = floor_divide(z, side);
    double u = (double)(x - left * side) / side, v = (double)(z - near * side) / side, sum = 0;
    for (int corner = 0; corner < 4; corner++)
        sum += (land_hash(feature->seed, left + corner % 2, 3, near + corner / 2) >> 24) *
               (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v);
    return sum > 140;
}

// A thing that is found only below the sea lies on its bed, and all else is on dry land.
static bool suits_water(const Feature *feature, LandColumn column) {
    return feature->kind == FEATURE_THING && feature->highest < -1 ? column.ground < column.water
                                                                   : column.ground > column.water;
}

bool land_suits(const LandFeature *feature, LandColumn column, int32_t x, int32_t z) {
    return feature->biomes >> column.biome & 1 && column.calm &&
           suits_water(&feature->feature, column) && column.ground >= feature->feature.lowest &&
           column.ground <= feature->feature.highest &&
           (!feature->feature.patches || is_in_patch(feature, x, z));
}

static bool is_built_on(const LandSites *sites, int32_t x, int32_t z) {
    VEC_EACH (site, sites)
        if (cells_contain(cells_grow(site->cells, 2), int3(x, site->cells.min.y, z)))
            return true;
    return false;
}

static void scatter(const LandFeature *feature, const LandSurvey *survey, Cells area,
                    const LandSites *sites, bool *used, LandThings *things) {
    int32_t side = feature->feature.spacing;
    Cells squares = {int3(floor_divide(area.min.x, side), 0, floor_divide(area.min.z, side)),
                     int3(floor_divide(area.max.x, side), 0, floor_divide(area.max.z, side))};
    BOX_EACH (square, squares) {
        uint32_t dice = land_hash(feature->seed, square.x, 0, square.z),
                 more = land_hash(dice, 0, 0, 0);
        int32_t room = MAX(side - 1, 1); // so that no two are side by side
        Int3 cell = int3(square.x * side + (int32_t)(more & 0xffff) % room, 0,
                         square.z * side + (int32_t)(more >> 16) % room);
        if (!hash_is_within(dice, feature->feature.chance) || !cells_contain(area, cell))
            continue;
        int index = (cell.z - survey->z) / survey->stride * CHUNK_SIDE +
                    (cell.x - survey->x) / survey->stride;
        if (used[index] || !land_suits(feature, survey_column(survey, index), cell.x, cell.z) ||
            is_built_on(sites, cell.x, cell.z))
            continue;
        used[index] = survey->stride == 1;
        cell.y = survey->ground[index];
        VEC_PUSH(things,
                 (LandThing){feature->feature.archetype, cell, (uint8_t)(dice >> 24), false});
    }
}

void land_things(const Land *land, const LandSurvey *survey, LandThings *things) {
    int32_t last = CHUNK_SIDE * survey->stride - 1;
    Cells area = {int3(survey->x, 0, survey->z), int3(survey->x + last, 0, survey->z + last)};
    LandSites sites = {0};
    land_sites(land, cells_grow(area, 2), &sites);
    bool used[LAYER_CELLS] = {0};
    VEC_EACH (each, &land->features)
        if (each->feature.kind == FEATURE_THING && each->feature.archetype)
            scatter(each, survey, area, &sites, used, things);
    VEC_EACH (site, &sites)
        site_things(site, area, things);
    VEC_FREE(&sites);
}

static const Chunk *touched_chunk(const Grid *grid, Int3 cell) {
    const Chunk *chunk = grid_loaded(grid, int3_shift(cell, CHUNK_BITS));
    return chunk && chunk->touched ? chunk : NULL;
}

bool land_thing_stands(const Grid *grid, const LandThing *thing) {
    Int3 below = int3_step(thing->cell, FACE_BOTTOM);
    if (!thing->built && touched_chunk(grid, below) && !grid_solid(grid, below))
        return false;
    return !touched_chunk(grid, thing->cell) ||
           !(grid_get(grid, PLANE_TAKEN, thing->cell) || grid_solid(grid, thing->cell) ||
             grid_liquid(grid, thing->cell));
}

static bool is_clearing(const Land *land, Int3 cell) {
    LandSurvey *survey = NEW(LandSurvey);
    land_survey(land, cell.x - CHUNK_SIDE / 2, cell.z - CHUNK_SIDE / 2, 1, survey);
    LandThings things = {0};
    LandBoxes boxes = {0};
    land_things(land, survey, &things);
    land_structures(land, cells_around(cell, SPAWN_CLEARING), &boxes);
    bool clear = !boxes.count;
    VEC_EACH (thing, &things)
        clear &= MAX(abs(thing->cell.x - cell.x), abs(thing->cell.z - cell.z)) > SPAWN_CLEARING;
    Cells near = cells_around(int3(CHUNK_SIDE / 2, 0, CHUNK_SIDE / 2), SPAWN_CLEARING);
    BOX_EACH (at, near) {
        LandColumn column = survey_column(survey, at.z * CHUNK_SIDE + at.x);
        clear &= column.calm && column.ground > column.water && abs(column.ground - cell.y) <= 1;
    }
    VEC_FREE(&things);
    VEC_FREE(&boxes);
    free(survey);
    return clear;
}

// It is in the first biome, if that is to be found.
Int3 land_spawn(const Land *land) {
    LandColumn origin = land_column(land, 0, 0);
    Int3 fallback = int3(
        0, MAX(origin.ground + (origin.calm ? 0 : (int32_t)land->kind.overhang + 1), origin.water),
        0);
    bool has_fallback = false;
    for (int32_t ring = 0; ring < SPAWN_RINGS; ring++) {
        for (int32_t i = 0; i < MAX(8 * ring, 1); i++) {
            int32_t side = i % 4, along = i / 4 - ring;
            int32_t x = side % 2 ? ring : along, z = side % 2 ? along : -ring,
                    sign = side < 2 ? SPAWN_STRIDE : -SPAWN_STRIDE;
            LandColumn column = land_column(land, x * sign, z * sign);
            Int3 cell = int3(x * sign, column.ground, z * sign);
            if ((column.biome && has_fallback) || !column.calm || column.ground < SPAWN_LOWEST ||
                !is_clearing(land, cell))
                continue;
            if (!column.biome)
                return cell;
            fallback = cell;
            has_fallback = true;
        }
    }
    return fallback;
}
