// render/model_list.h: the models that one frame shows.
#pragma once
#include "content/content.h"

// A model may be lit from the corners of its bounds, which are numbered by a bit for each axis.
// Each face of a level or an upright one takes only the four on its own side.
typedef enum { CAGE_NONE, CAGE_BLOCK, CAGE_LEVEL, CAGE_UPRIGHT } CageForm;
enum { CAGE_CORNERS = 8, CAGE_BITS = 6, CAGE_FULL = 60 };

// From the lowest bits: red, green, blue, sky and sun, each up to CAGE_FULL.
typedef uint32_t CageLight;

// Lamps are from 0 to 15, and the others from 0 to 1.
static inline CageLight cage_light(Vec3 lamps, double sky, double sunlit) {
    const double shares[] = {lamps.x / 15, lamps.y / 15, lamps.z / 15, sky, sunlit};
    CageLight light = 0;
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        light |= (CageLight)(shares[i] * CAGE_FULL + 0.5) << i * CAGE_BITS;
    return light;
}

// One model, drawn as an instance.
typedef struct {
    Affine place; // relative to the eye
    float gust;   // how hard the wind bends it, from -1 to 1
    float pose;   // where its joints start among the list's poses; -1 if it is at rest
    uint8_t dye[3];
    bool dyed_whole;
    uint8_t lamps[3]; // from 0 to 15
    bool highlighted;
    uint8_t reach[4]; // of each torch
    uint8_t sky, sunlit;
    uint8_t cage;  // a CageForm; unless it is none, `corners` stand for lamps, sky and sunlit
    uint8_t level; // of detail
    CageLight corners[CAGE_CORNERS];
    NameId model;
} ModelInstance;

typedef struct {
    const Content *content;       // whose models these are
    VEC(ModelInstance) instances; // best from near to far
    VEC(Affine) poses;
} ModelList;

static inline void model_list_clear(ModelList *list) {
    list->instances.count = list->poses.count = 0;
}

static inline void model_list_free(ModelList *list) {
    VEC_FREE(&list->instances);
    VEC_FREE(&list->poses);
}
