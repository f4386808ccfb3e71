// render/occlusion.h: a small picture of how near the models are that have been added, to tell
// which others are wholly behind them.
#pragma once
#include "render/scene.h"

enum { OCCLUSION_WIDTH = 192, OCCLUSION_HEIGHT = 108 };

typedef struct {
    Affine lens; // from the eye to the samples' X and Y, each times the depth, and the depth
    float nearness[OCCLUSION_HEIGHT][OCCLUSION_WIDTH]; // one over the depth
} Occlusion;

// A gap between samples is missed, so they move about, and come round in this many frames.
enum { OCCLUSION_FRAMES = 16 };

// The camera must have perspective.
void occlusion_clear(Occlusion *occlusion, const Camera *camera, uint64_t frame);
void occlusion_add(Occlusion *occlusion, const Model *model, const ModelInstance *instance);
bool occlusion_hides(const Occlusion *occlusion, const Model *model, const ModelInstance *instance);
