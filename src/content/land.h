// content/land.h: the definitions that an endless land is generated from, and drawn with.
// content/content.h includes it.
#pragma once
#include "base/fields.h"

#define LAND_HEIGHT_RANGE RANGE(-1000, 1000)
#define LAND_SIZE_RANGE RANGE(8, 8192)
#define SHARE_RANGE RANGE(0, 1)
#define COLOR_RANGE RANGE(0, 255)

#define LAND_FIELDS(X, S)                                                                    \
    X(S, NAME, stone, "What the ground is made of", .kind = KIND_BLOCK)                      \
    X(S, NAME, water, "What fills seas, rivers and lakes, up to Y = -1", .kind = KIND_BLOCK) \
    X(S, NAMES, biomes, "A column gets the one that fits it best", .kind = KIND_BIOME)       \
    X(S, NAMES, features, "Those that are in every biome", .kind = KIND_FEATURE)             \
    X(S, REAL, continent_size, "In blocks", LAND_SIZE_RANGE)                                 \
    X(S, REAL, land_bias, "More makes less sea", RANGE(-1, 1))                               \
    X(S, REAL, sea_depth, "In blocks", RANGE(0, 200))                                        \
    X(S, REAL, inland_height, "How far the land rises away from the sea", RANGE(0, 200))     \
    X(S, REAL, hill_size, "In blocks", LAND_SIZE_RANGE)                                      \
    X(S, REAL, hill_height, "In blocks", RANGE(0, 100))                                      \
    X(S, REAL, mountain_size, "In blocks", LAND_SIZE_RANGE)                                  \
    X(S, REAL, mountain_height, "In blocks", RANGE(0, 500))                                  \
    X(S, REAL, mountain_bias, "More makes more of them", RANGE(-1, 1))                       \
    X(S, REAL, overhang, "How many blocks their faces may bulge", RANGE(0, 64))              \
    X(S, REAL, river_size, "Blocks between rivers", LAND_SIZE_RANGE)                         \
    X(S, REAL, river_width, "In blocks, or 0 for none", RANGE(0, 100))                       \
    X(S, INT, lake_spacing, "At most one lake in a square this wide", RANGE(32, 8192))       \
    X(S, REAL, lake_chance, "That such a square has one", SHARE_RANGE)                       \
    X(S, REAL, climate_size, "In blocks", LAND_SIZE_RANGE)                                   \
    X(S, REAL, cooling, "The temperature lost for each block of height", SHARE_RANGE)        \
    X(S, REAL, cave_size, "Blocks between tunnels", LAND_SIZE_RANGE)                         \
    X(S, REAL, cave_width, "In blocks, or 0 for none", RANGE(0, 32))                         \
    X(S, INT, cave_floor, "There are none below this", LAND_HEIGHT_RANGE)
DECLARE_FIELDS(LandKind, land, LAND_FIELDS);

#define BIOME_FIELDS(X, S)                                                                  \
    X(S, TEXT, title, "Shown where an area's name would be", PLAIN)                         \
    X(S, REAL, temperature, "What suits it best", SHARE_RANGE)                              \
    X(S, REAL, moisture, "What suits it best", SHARE_RANGE)                                 \
    X(S, INT, lowest, "The lowest ground that it has", LAND_HEIGHT_RANGE)                   \
    X(S, INT, highest, "The highest", LAND_HEIGHT_RANGE)                                    \
    X(S, NAME, top, "The block on its surface", .kind = KIND_BLOCK)                         \
    X(S, NAME, soil, "The blocks under that", .kind = KIND_BLOCK)                           \
    X(S, INT, depth, "How many of those", RANGE(0, 3))                                      \
    X(S, NAME, shore, "Takes the place of both beside and under water", .kind = KIND_BLOCK) \
    X(S, NAMES, features, "What grows, lies and stands in it", .kind = KIND_FEATURE)
DECLARE_FIELDS(Biome, biome, BIOME_FIELDS);

typedef enum {
    FEATURE_PLANT,
    FEATURE_THING,
    FEATURE_ORE,
    FEATURE_LAYER,
    FEATURE_STRUCTURE
} FeatureKind;

#define FEATURE_FIELDS(X, S)                                                                    \
    X(S, CHOICE, kind, "What sort it is", .choices = feature_names)                             \
    X(S, NAME, block, "Of a plant, an ore or a layer", .kind = KIND_BLOCK)                      \
    X(S, NAME, archetype, "Of a thing", .kind = KIND_ARCHETYPE)                                 \
    X(S, NAME, map, "Of a structure", .kind = KIND_MAP)                                         \
    X(S, INT, spacing, "At most one in a square, or for ore a cube, this wide", RANGE(1, 8192)) \
    X(S, REAL, chance, "That such a square has one", SHARE_RANGE)                               \
    X(S, INT, patches, "It grows in patches of about this width, or 0", RANGE(0, 8192))         \
    X(S, INT, lowest, "The lowest that it is found", LAND_HEIGHT_RANGE)                         \
    X(S, INT, highest, "The highest", LAND_HEIGHT_RANGE)                                        \
    X(S, INT, size, "The blocks in a vein, or how often a structure repeats", RANGE(1, 256))    \
    X(S, INT, lift, "How far above the ground a structure is", RANGE(-64, 256))
DECLARE_FIELDS(Feature, feature, FEATURE_FIELDS);

#define TINT_FIELDS(X, S)                                           \
    X(S, INT3, cold_dry, "Its colour in that climate", COLOR_RANGE) \
    X(S, INT3, cold_wet, "Its colour in that climate", COLOR_RANGE) \
    X(S, INT3, hot_dry, "Its colour in that climate", COLOR_RANGE)  \
    X(S, INT3, hot_wet, "Its colour in that climate", COLOR_RANGE)
DECLARE_FIELDS(Tint, tint, TINT_FIELDS);
