#include "base/affine.h"

static Vec3 unit(Vec3 a) {
    double length = sqrt(vec3_dot(a, a));
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static Vec3 column(const Affine *a, int at) {
    return vec3(a->rows[0][at], a->rows[1][at], a->rows[2][at]);
}

// A row of the inverse, times the determinant.
static Vec3 cofactors(const Affine *a, int row) {
    return vec3_cross(column(a, (row + 1) % AXIS_COUNT), column(a, (row + 2) % AXIS_COUNT));
}

Affine affine_turn(Vec3 about) {
    Vec3 pole = unit(about), heading = yaw_direction(sqrt(vec3_dot(about, about))),
         axes[AXIS_COUNT];
    double sine = heading.x, cosine = -heading.z;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Vec3 own = {0};
        own.on[axis] = 1;
        axes[axis] = vec3_add(vec3_mix(vec3_scale(pole, pole.on[axis]), own, cosine),
                              vec3_scale(vec3_cross(pole, own), sine));
    }
    return affine_from_axes(axes[0], axes[1], axes[2], vec3(0, 0, 0));
}

Affine affine_multiply(Affine outer, Affine inner) {
    Affine both = {0};
    for (Axis row = 0; row < AXIS_COUNT; row++) {
        both.rows[row][3] = outer.rows[row][3];
        for (Axis by = 0; by < AXIS_COUNT; by++)
            for (int at = 0; at < 4; at++)
                both.rows[row][at] += outer.rows[row][by] * inner.rows[by][at];
    }
    return both;
}

Affine affine_mix(Affine from, Affine to, float share) {
    for (Axis row = 0; row < AXIS_COUNT; row++)
        for (int at = 0; at < 4; at++)
            from.rows[row][at] += (to.rows[row][at] - from.rows[row][at]) * share;
    return from;
}

double affine_determinant(Affine a) {
    return vec3_dot(column(&a, 0), cofactors(&a, 0));
}

Affine affine_inverse(Affine a) {
    double determinant = affine_determinant(a);
    Affine inverse = affine_identity();
    for (int row = 0; fabs(determinant) > 1e-24 && row < AXIS_COUNT; row++) {
        Vec3 across = vec3_scale(cofactors(&a, row), 1 / determinant);
        for (Axis at = 0; at < AXIS_COUNT; at++)
            inverse.rows[row][at] = (float)across.on[at];
        inverse.rows[row][3] = (float)-vec3_dot(across, column(&a, 3));
    }
    return inverse;
}

Vec3 affine_point(Affine a, Vec3 point) {
    Vec3 moved = column(&a, 3);
    for (int at = 0; at < AXIS_COUNT; at++)
        moved = vec3_add(moved, vec3_scale(column(&a, at), point.on[at]));
    return moved;
}

Vec3 affine_normal(Affine a, Vec3 normal) {
    Vec3 turned = {0};
    for (int at = 0; at < AXIS_COUNT; at++)
        turned = vec3_add(turned, vec3_scale(cofactors(&a, at), normal.on[at]));
    return unit(vec3_scale(turned, affine_determinant(a) < 0 ? -1 : 1));
}

Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
    return unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
}
