#include "content/content.h"

static const char *const feature_names[] = {"plant", "thing", "ore", "layer", "structure", NULL};

DEFINE_FIELDS(LandKind, land, LAND_FIELDS, .continent_size = 1000, .hill_size = 100,
              .mountain_size = 300, .river_size = 600, .lake_spacing = 256, .climate_size = 800,
              .cave_size = 60);
DEFINE_FIELDS(Biome, biome, BIOME_FIELDS, .temperature = 0.5, .moisture = 0.5, .lowest = -1000,
              .highest = 1000, .depth = 3);
DEFINE_FIELDS(Feature, feature, FEATURE_FIELDS, .spacing = 1, .chance = 1, .lowest = -1000,
              .highest = 1000, .size = 1);
DEFINE_FIELDS(Tint, tint, TINT_FIELDS, .cold_dry = {{255, 255, 255}}, .cold_wet = {{255, 255, 255}},
              .hot_dry = {{255, 255, 255}}, .hot_wet = {{255, 255, 255}});
