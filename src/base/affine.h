// base/affine.h: moves, turns and scales points, as a matrix that a GPU takes row by row.
#pragma once
#include "base/geometry.h"

typedef struct {
    float rows[AXIS_COUNT][4];
} Affine;

// Takes the three axes to `x`, `y` and `z`, and the origin to `origin`.
static inline Affine affine_from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
    Affine a;
    for (Axis row = 0; row < AXIS_COUNT; row++) {
        a.rows[row][0] = (float)x.on[row];
        a.rows[row][1] = (float)y.on[row];
        a.rows[row][2] = (float)z.on[row];
        a.rows[row][3] = (float)origin.on[row];
    }
    return a;
}

static inline Affine affine_scale(Vec3 by) {
    return affine_from_axes(vec3(by.x, 0, 0), vec3(0, by.y, 0), vec3(0, 0, by.z), vec3(0, 0, 0));
}

static inline Affine affine_move(Vec3 by) {
    return affine_from_axes(vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), by);
}

static inline Affine affine_identity(void) {
    return affine_move(vec3(0, 0, 0));
}

// Anticlockwise as seen from the tip of `about`, by as many degrees as that is long.
Affine affine_turn(Vec3 about);
// Does `inner` first.
Affine affine_multiply(Affine outer, Affine inner);
Affine affine_mix(Affine from, Affine to, float share);
// It is negative for a mirror image.
double affine_determinant(Affine a);
// One that flattens space has none, and gets the identity.
Affine affine_inverse(Affine a);

Vec3 affine_point(Affine a, Vec3 point);
// Where a surface's normal points afterwards; of length 1.
Vec3 affine_normal(Affine a, Vec3 normal);
// The unit normal of a triangle whose corners run anticlockwise; zeros if it has no area.
Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c);
