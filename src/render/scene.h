// render/scene.h: everything that one frame shows, as the renderer is handed it.
#pragma once
#include "render/daylight.h"
#include "render/mesher.h"
#include "render/model_list.h"
#include "render/water.h"
#include "world/sight.h"

typedef struct {
    Vec3 eye;
    double yaw, pitch; // degrees
    double fov;        // degrees from top to bottom
    double span;       // if not 0, there is no perspective, and this many blocks fit top to bottom
    int32_t range, shadows; // in blocks: how far it sees, and the longest shadow
    int width, height;      // pixels
} Camera;

typedef struct {
    Vec3 right, up, forward;
} CameraAxes;

CameraAxes camera_axes(const Camera *camera);
Frustum camera_frustum(const Camera *camera);
// Where a point is on the screen, in pixels from the top left. Fails if it is behind the camera.
bool camera_project(const Camera *camera, Vec3 point, float *x, float *y);
// Far enough to hide nothing that can be touched, and so near that at any width of view it stays
// inside a body that leans on a wall.
#define CAMERA_NEAR 0.04

enum { TORCH_LIMIT = 4 };

// A light that moves. The shader draws it, so no mesh is rebuilt.
typedef struct {
    Vec3 position;
    Rgbs color;
    const Flood *flood; // from its cell, which tells the shader where walls stop it
} Torch;

// How much of each torch gets to a surface, from 0 to 255.
typedef struct {
    uint8_t of[TORCH_LIMIT];
} TorchReach;

// What is left of the sky's light under a roof of pieces, and the share of the sun that says so.
#define SKY_UNDER_A_ROOF 0.64F
#define SUNLIT_UNDER_A_ROOF (-0.5F)

static inline uint8_t vertex_sunlit(float share) {
    return (uint8_t)((share - SUNLIT_UNDER_A_ROOF) / (1 - SUNLIT_UNDER_A_ROOF) * UINT8_MAX);
}

// Positions in these two are relative to the eye.
typedef struct {
    float position[3];
    Corner light;
    TorchReach reach;
    Pixel tint;     // alpha is a liquid's opacity, and otherwise 0
    uint8_t face;   // which way it is lit as looking
    uint8_t u, v;   // in blocks
    uint8_t sunlit; // from vertex_sunlit
    uint16_t cell;  // of the content's sprite cells
    uint8_t padding[2];
} Vertex;

// One flat picture, drawn as an instance.
typedef struct {
    float corner[3], across[3], down[3]; // its top left, and its edges from there
    float crop[4];                       // left, top, width and height within its cell, in pixels
    Corner light;
    TorchReach reach;
    Pixel tint; // alpha is the least brightness
    uint16_t cell;
    bool flat; // lit as if it faced every light
    bool highlighted;
    uint8_t opacity; // of a veil
    uint8_t sunlit;
    uint8_t padding[2];
} Figure;
typedef VEC(Figure) Figures;

// Four to a quad, in the order of a Quad's corners or turned so as to split along the other
// diagonal.
typedef VEC(Vertex) Vertices;

typedef enum {
    LAYER_TORCHLIT,
    LAYER_OPAQUE,
    LAYER_RIPPLED, // under water, with a net of daylight playing over it
    LAYER_CUTOUT,
    LAYER_PLAIN, // distant land, which has colours and no sprites
    LAYER_GLASS,
    LAYER_COUNT
} SceneLayer;

// A colour that covers everything, and what is far more than what is near.
typedef struct {
    Vec3 color;
    double share; // how much of it there is in the far distance, from 0 to 1
} Mist;

// Lays one mist over another.
Mist mist_over(Mist under, Mist over);

typedef struct {
    Camera camera;
    Vec3 ambient;
    Daylight daylight;
    Water water;
    const struct Landscape *landscape; // whose sky and shadows light it, or NULL
    const struct Shelter *shelter;     // whose pieces shade its figures, or NULL
    const Sight *sight;                // what can be seen of its world
    Mist mist;
    double sky_floor; // degrees below the horizon past which the land hides it; 0 if unknown
    bool shows_sky;   // whether the sky and the backdrop might be seen
    double seconds;   // for animations
    Torch torches[TORCH_LIMIT];
    int torch_count;
    Vertices layers[LAYER_COUNT]; // glass from far to near, and the others from near to far
    Figures figures;
    ModelList models;
    Figures veils;    // blended in this order, with no light from torches
    Figures backdrop; // beyond everything else
} Scene;

void scene_clear(Scene *scene);
void scene_free(Scene *scene);
TorchReach scene_torch_reach(const Scene *scene, const Lights *lights, Int3 cell);
// The cell of a sprite's frame and view; frames go round.
uint16_t sprite_cell(const Sprite *sprite, uint32_t frame, SpriteView view);

// Flat shapes over the scene, in pixels from the top left.
typedef struct {
    float x, y;
    uint16_t u, v; // in the mask, or in the picture
    Pixel color;
    uint16_t picture; // a sprite cell plus one, or 0
} OverlayVertex;

typedef VEC(OverlayVertex) OverlayVertices;

enum { OVERLAY_MASK_SIDE = 1024 };

typedef struct {
    OverlayVertices shapes, inverted; // four to a quad; the second invert what is behind them
    const uint8_t *mask;              // OVERLAY_MASK_SIDE squared values of coverage
    const struct Inset *inset;        // or NULL
    uint32_t mask_version;            // changes when the mask does
} Overlay;
