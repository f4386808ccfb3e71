// editor/sculpt.h: shapes caves, and dresses their surfaces. What is rough or scattered depends
// only on the place and the seed, so going over the same ground again changes nothing.
#pragma once
#include "editor/brush.h"

#define SCULPT_RADIUS_LIMIT 64.0

typedef enum {
    SCULPT_CARVE,
    SCULPT_HEAP,
    SCULPT_SMOOTH,
    SCULPT_COAT,    // turns the blocks of a surface into the brush's
    SCULPT_SCATTER, // puts the brush's thing or block in front of them, or erases just that
    SCULPT_KIND_COUNT
} SculptKind;

typedef enum {
    SURFACE_FLOORS,
    SURFACE_WALLS,
    SURFACE_CEILINGS,
    SURFACE_ALL,
    SURFACE_COUNT
} Surface;

extern const char *const surface_names[SURFACE_COUNT];

typedef struct {
    SculptKind kind;
    Brush brush;      // for heaping, coating and scattering
    double roughness; // from 0 to 1, which moves a wall by up to half the radius, or 4 blocks
    double tallness;  // the height of its ball, as a share of the width
    Surface surface;
    double density; // the share of a surface that it takes, which for a coat comes in patches
    NameId on;      // the only block that counts as a surface, or 0 for any
    uint32_t seed;
} Sculpt;

typedef struct {
    Int3 centre;
    double radius;
} Ball;

// Both keep inside the map, and carving and smoothing leave its outermost blocks too.
void sculpt_sweep(Sketch *sketch, const Sculpt *sculpt, Ball from, Ball to);
void sculpt_box(Sketch *sketch, const Sculpt *sculpt, Cells cells);
