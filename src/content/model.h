// content/model.h: a mesh with its levels of detail and its animations, and the .pmodel file that
// holds one. It stands on the origin and faces north, and its unit is a block.
#pragma once
#include "base/affine.h"
#include "base/names.h"

enum {
    MODEL_VERSION = 1,
    MODEL_VERTEX_LIMIT = 1 << 20,
    MODEL_TRIANGLE_LIMIT = 1 << 20,
    MODEL_PART_LIMIT = 256,
    MODEL_LEVEL_LIMIT = 4,
    MODEL_JOINT_LIMIT = 256,
    MODEL_ANIMATION_LIMIT = 256,
    MODEL_POSE_LIMIT = 1 << 20, // joints times frames
    MODEL_EXTENT_LIMIT = 1000000,
    VERTEX_JOINTS = 4,
};

typedef enum { COAT_PLAIN, COAT_DYED, COAT_GLOWING, COAT_COUNT } Coat;

typedef struct {
    float position[3], uv[2];
    int8_t normal[3];
    uint8_t sway; // how far the wind moves it, in 256ths of a block
    uint8_t color[3], coat;
    uint8_t joints[VERTEX_JOINTS], weights[VERTEX_JOINTS]; // what weight is left of 255 stays put
} ModelVertex;

// Triangles that are drawn in the same way. They follow those of the part before.
typedef struct {
    uint32_t triangles, level;
    char *texture; // its name, or NULL
    bool faceted;  // a triangle has the normal and the colour of its last vertex all over
    bool two_sided;
    bool cutout;       // it has holes where its texture is less than half opaque
    NameId texture_id; // set by the content
} ModelPart;

// Its frames are evenly spread over its time, with one at each end.
typedef struct {
    double seconds;
    uint32_t frames;
    uint32_t first; // of the model's poses; set by model_read
} Animation;

typedef struct {
    VEC(ModelVertex) vertices;
    VEC(uint32_t) indices; // three to a triangle, anticlockwise from outside
    VEC(ModelPart) parts;
    VEC(double) levels; // the distance from which each is drawn; the first is 0
    char *climate;      // the name of the tint that its dyed vertices take, or NULL
    uint32_t joints;
    Names animation_names;
    VEC(Animation) animations;
    VEC(Affine) poses; // by animation, frame and joint: where that takes its vertices
    // Set by model_read:
    Box bounds;        // at rest
    double radius;     // about the origin, at rest
    bool dyed;         // some of its vertices are
    bool blended;      // some follow more than one joint
    NameId climate_id; // set by the content
} Model;

// On failure there is nothing to free.
bool model_read(Slice file, Model *model, Error *error);
void model_write(const Model *model, Buffer *out);
void model_free(Model *model);

// NULL if it has none of that name.
const Animation *model_animation(const Model *model, const char *name);
// Where a joint is after a share of an animation, from 0 to 1. With none, it is at rest.
Affine model_pose(const Model *model, const Animation *animation, double share, uint32_t joint);
