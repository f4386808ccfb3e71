// render/models.h: draws a scene's models, instanced.
#pragma once
#include "render/scene.h"

typedef struct Models Models;

// Takes a copy of the content's models.
static inline Models *models_create(const Content *content) {
    (void)content;
    return NULL;
}
static inline void models_destroy(Models *models) {
    (void)models;
}
// With the depth test and depth writes on. Returns how many draw calls it took.
static inline uint32_t models_draw(Models *models, const Scene *scene, const float *projection) {
    (void)models, (void)scene, (void)projection;
    return 0;
}
