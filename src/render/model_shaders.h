// render/model_shaders.h: the GPU programs for models.
#pragma once
#include "render/scene.h"

#include <epoxy/gl.h>

// Each of these costs every vertex or pixel, so there is a program for each set of them.
typedef enum {
    TRAIT_SMOOTH = 1,
    TRAIT_TEXTURED = 2,
    TRAIT_CUTOUT = 4,
    TRAIT_POSED = 8,
    TRAIT_BLENDED = 16,
    TRAIT_TORCHLIT = 32,
    TRAIT_CAGED = 64,
    TRAIT_SUBMERGED = 128,
    TRAIT_SETS = 256
} ModelTrait;

enum { MODEL_TEXTURE_UNIT = 6, MODEL_POSE_UNIT = 7 };
// The poses are a texture with this many to a row, of three texels each.
enum { POSES_ACROSS = 256 };

typedef struct {
    GLuint id;
    GLint projection, daylight, water, ambient, fogged, mist, torch_positions, torch_colors, bounds;
} ModelProgram;

// Builds it first if it is all zeros.
void model_program_use(ModelProgram *program, unsigned traits, const Scene *scene,
                       const float *projection);
