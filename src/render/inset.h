// render/inset.h: draws a picture of its own over the scene, and under the overlay's shapes: a
// model seen through a round window, or a flat picture.
#pragma once
#include "render/scene.h"

#define INSET_BACKDROP ((Pixel){10, 14, 24, 255})
enum { INSET_STEPS = 8 }; // to a block

typedef struct {
    int16_t position[4]; // in steps from the model's middle; the last is padding
    Pixel color;
} InsetVertex;
typedef VEC(InsetVertex) InsetVertices;

typedef struct {
    Int3 middle;
    int32_t radius;                  // it fades out before this
    InsetVertices faces[FACE_COUNT]; // four to a quad, in rows
    uint64_t stamp;                  // differs if anything else does
} InsetModel;

// A view with no perspective.
typedef struct {
    Vec3 focus;
    double yaw, tilt; // degrees; with no tilt it looks straight down
    double reach;     // blocks from the middle to the rim, sideways
} InsetView;

// The rim is at a distance of 1.
typedef struct {
    double right, up;
} InsetPoint;

InsetPoint inset_project(const InsetView *view, Vec3 point);

typedef struct {
    Image image;
    bool smooth; // its pixels are blended when it is enlarged
    uint64_t stamp;
} InsetPicture;

// It has either a model or a picture.
typedef struct Inset {
    float x, y, width, height; // pixels from the top left
    const InsetModel *model;
    InsetView view;
    const InsetPicture *picture;
    double crop[4]; // the part of that to show: left, top, width and height, in its pixels
    // The picture is seen through a round window and turned by the view's yaw, and a ring has got
    // this share of the way to the rim.
    bool swept;
    double ping;
} Inset;

typedef struct InsetPass InsetPass;

InsetPass *inset_pass_create(void);
void inset_pass_destroy(InsetPass *pass);
// It leaves the window as what is drawn into, and blending on. Returns how many draw calls it took.
uint32_t inset_draw(InsetPass *pass, const Overlay *overlay, int width, int height);
