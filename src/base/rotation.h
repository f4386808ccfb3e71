// base/rotation.h: turning points, by a yaw or any way at all.
#pragma once
#include "base/geometry.h"

// A unit quaternion.
typedef struct {
    Vec3 axis; // times the sine of half the angle
    double w;
} Rotation;

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

// Where a point of something that faces north lies once that faces `ahead`, which is level.
static inline Vec3 vec3_facing(Vec3 point, Vec3 ahead) {
    return vec3(-ahead.z * point.x - ahead.x * point.z, point.y,
                ahead.x * point.x - ahead.z * point.z);
}

static inline Vec3 rotation_apply(Rotation rotation, Vec3 point) {
    Vec3 twice = vec3_scale(vec3_cross(rotation.axis, point), 2);
    return vec3_add(point,
                    vec3_add(vec3_scale(twice, rotation.w), vec3_cross(rotation.axis, twice)));
}
