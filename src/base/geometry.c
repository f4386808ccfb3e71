#include "base/geometry.h"

Vec3 yaw_direction(double yaw) {
    int32_t quarter = floor_to_int(yaw / 90 + 0.5);
    double x = (yaw - 90.0 * quarter) * RADIANS_PER_DEGREE, square = x * x;
    // Taylor series, good to 1e-11 within an eighth of a turn.
    double sine =
        x *
        (1 + square *
                 (-1.0 / 6 +
                  square * (1.0 / 120 +
                            square * (-1.0 / 5040 + square * (1.0 / 362880 - square / 39916800)))));
    double cosine = sqrt(1 - sine * sine);
    switch (quarter & 3) {
    case 0:
        return vec3(sine, 0, -cosine);
    case 1:
        return vec3(cosine, 0, sine);
    case 2:
        return vec3(-sine, 0, cosine);
    default:
        return vec3(-cosine, 0, -sine);
    }
}

Vec3 look_direction(double yaw, double pitch) {
    Vec3 level = yaw_direction(yaw), tilt = yaw_direction(pitch);
    return vec3(level.x * -tilt.z, tilt.x, level.z * -tilt.z);
}

double yaw_normal(double yaw) {
    double turned = fmod(yaw, 360);
    return turned < 0 ? fmod(turned + 360, 360) : turned;
}
