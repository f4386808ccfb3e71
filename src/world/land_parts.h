// world/land_parts.h: what the parts of the generator share, for this folder only.
#pragma once
#include "world/land.h"

#include <stdatomic.h>

typedef struct {
    Int3 size;
    CellValue *blocks; // by Y, Z and X; NULL unless it is a structure
    bool *columns;     // by Z and X: whether it has any
    LandThings things;
} Blueprint;

typedef struct {
    Feature feature;
    uint32_t biomes; // as bits
    uint32_t seed;
    Blueprint blueprint;
} LandFeature;

// A block with what a layer's rows say about it in the high half.
typedef uint32_t Flagged;
enum { FLAG_SOLID = 16, FLAG_OPAQUE, FLAG_DRAWN, FLAG_AIRTIGHT, FLAG_LIQUID };

struct Land {
    atomic_int holders;
    Buffer recipe;
    uint32_t seed;
    LandKind kind;
    VEC(Biome) biomes;
    VEC(LandFeature) features;
    VEC(Flagged) flagged; // by block
    VEC(Layer *) uniform; // by block, for those that it uses; they are the grid's
};

static inline uint32_t land_hash(uint32_t seed, int32_t x, int32_t y, int32_t z) {
    uint32_t hash =
        seed ^ (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0xc2b2ae3dU ^ (uint32_t)z * 0x85ebca77U;
    hash = (hash ^ hash >> 16) * 0x7feb352dU;
    hash = (hash ^ hash >> 15) * 0x846ca68bU;
    return hash ^ hash >> 16;
}

static inline bool hash_is_within(uint32_t hash, double chance) {
    return (hash & 0xffff) < chance * 0x10000;
}

static inline int32_t floor_divide(int32_t value, int32_t by) {
    return value / by - (value % by < 0);
}

// One column of a survey.
typedef struct {
    int32_t ground, water;
    uint8_t biome;
    bool calm; // its surface is exactly at `ground`: no overhang and no mouth of a cave
} LandColumn;

static inline LandColumn survey_column(const LandSurvey *survey, int index) {
    return (LandColumn){survey->ground[index], survey->water[index], survey->biome[index],
                        survey->rough[index] == 0 && survey->roof[index] < survey->ground[index]};
}

LandColumn land_column(const Land *land, int32_t x, int32_t z);
// Whether a plant, a thing or a structure that its dice allow may stand on that column.
bool land_suits(const LandFeature *feature, LandColumn column, int32_t x, int32_t z);

// Where one structure stands.
typedef struct {
    const LandFeature *feature;
    Cells cells;
    int quarters; // turned clockwise
} LandSite;
typedef VEC(LandSite) LandSites;
void land_sites(const Land *land, Cells area, LandSites *sites);
// Writes the structures and their foundations into the cells of a chunk, by Y, Z and X.
void land_stamp(const Land *land, const LandSite *site, Int3 origin, const LandSurvey *survey,
                Flagged *cells);
void site_things(const LandSite *site, Cells area, LandThings *things);
