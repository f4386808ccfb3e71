#include "world/tints.h"

static Pixel pixel_of(Vec3 color) {
    return (Pixel){(uint8_t)(color.x + 0.5), (uint8_t)(color.y + 0.5), (uint8_t)(color.z + 0.5),
                   255};
}

static Vec3 color_of(Pixel pixel) {
    return vec3(pixel.r, pixel.g, pixel.b);
}

TintTable *tints_create(const Content *content) {
    TintTable *tables = NEW_ARRAY(TintTable, names_count(&content->names[KIND_TINT]));
    for (NameId id = 0; id < names_count(&content->names[KIND_TINT]); id++) {
        // Number 0 is for no tint, and may have had a template read into it.
        const Tint *tint = id ? &content->tints[id] : tint_fields.defaults;
        for (int i = 0; i < TINT_STEPS * TINT_STEPS; i++) {
            int warmth = i / TINT_STEPS, wetness = i % TINT_STEPS;
            double hot = warmth / (TINT_STEPS - 1.0), wet = wetness / (TINT_STEPS - 1.0);
            tables[id].at[warmth][wetness] = pixel_of(
                vec3_mix(vec3_mix(vec3_of(tint->cold_dry), vec3_of(tint->cold_wet), wet),
                         vec3_mix(vec3_of(tint->hot_dry), vec3_of(tint->hot_wet), wet), hot));
        }
    }
    return tables;
}

Pixel tint_at(const TintTable *table, uint8_t temperature, uint8_t moisture) {
    double hot = temperature * (TINT_STEPS - 1) / 256.0, wet = moisture * (TINT_STEPS - 1) / 256.0;
    const Pixel *colder = &table->at[(int)hot][(int)wet],
                *warmer = &table->at[(int)hot + 1][(int)wet];
    wet -= (int)wet;
    return pixel_of(vec3_mix(vec3_mix(color_of(colder[0]), color_of(colder[1]), wet),
                             vec3_mix(color_of(warmer[0]), color_of(warmer[1]), wet),
                             hot - (int)hot));
}
