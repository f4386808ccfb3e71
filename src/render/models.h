// render/models.h: draws a scene's models, instanced.
#pragma once
#include "render/scene.h"

typedef struct Models Models;

// For scenes of that content. A model or a texture is sent to the GPU when it is first drawn.
Models *models_create(const Content *content);
void models_destroy(Models *models);
// With the depth test and depth writes on. Returns how many draw calls it took.
uint32_t models_draw(Models *models, const Scene *scene, const float *projection);
