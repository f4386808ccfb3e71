// render/model_list.h: the models that one frame shows.
#pragma once
#include "content/content.h"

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
    uint8_t level; // of detail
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
