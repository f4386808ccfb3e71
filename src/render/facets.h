// render/facets.h: quads of terrain with all their colours, and how they get into a scene.
#pragma once
#include "render/scene.h"
#include "render/swatches.h"

typedef enum {
    FORM_FLAT,
    FORM_PLANT,   // two crossed pictures
    FORM_SURFACE, // the top of a liquid: a little low, and seen from below as well
    FORM_SEAM     // a wall that hangs down as far as the land beside it needs
} FacetForm;

// As a Quad, but it may be larger and further from its origin.
typedef struct {
    Corner corners[4];
    Pixel tints[4]; // as in a Vertex
    uint8_t sunlit[4];
    int16_t front[AXIS_COUNT];
    uint16_t width, height, sprite;
    uint8_t face, layer, form; // a Face, a SceneLayer and a FacetForm
} Facet;
typedef VEC(Facet) Facets;

Facet facet_of(const Quad *quad, const TintTable *tints, Climate climate);
// How much of its bed a liquid of that many blocks hides, from 1 to 255.
uint8_t liquid_opacity(double depth);

// A point of its plane, so many blocks along its two axes from its first corner.
static inline Int3 facet_point(const Facet *facet, int u, int v) {
    Int3 point = int3(facet->front[0], facet->front[1], facet->front[2]);
    point.on[face_axis(facet->face)] += face_sign(facet->face) < 0;
    point.on[face_u(facet->face)] += u;
    point.on[face_v(facet->face)] += v;
    return point;
}

// The part from one such point to another. It has the light and the colours of the whole.
Facet facet_part(const Facet *facet, int u, int v, int width, int height);

enum { GROUP_LIMIT = 64 };

// Facets in groups that are culled together.
typedef struct {
    Facets facets;
    uint32_t starts[GROUP_LIMIT + 1];
    int16_t bottoms[GROUP_LIMIT], tops[GROUP_LIMIT]; // the heights between which each group lies
} Sheaf;

// `groups` has the group of each facet.
void sheaf_bind(Sheaf *sheaf, const Facets *facets, const uint8_t *groups);

// Where facets are drawn.
typedef struct {
    Scene *scene;
    const Lights *lights;
    const Sight *sight;
    Int3 origin; // of the facets
    Vec3 offset; // from the eye to that
    float bleed; // blocks by which solid ones grow, so that no sky shows where their corners meet
} Easel;

static inline Vec3 easel_offset(const Scene *scene, Int3 origin) {
    return vec3_sub(vec3_of(origin), scene->camera.eye);
}

// Further off than this, plants have sunk into the ground.
#define PLANT_RANGE 40.0

// The cells that it looks into.
Cells facet_front_cells(const Easel *easel, const Facet *facet);
// The scene's camera and torches must be set.
void facet_draw(const Easel *easel, const Facet *facet);
