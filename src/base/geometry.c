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

// In degrees, for a tangent from 0 to 1.
static double arc_tangent(double tangent) {
    // Halving the angle twice leaves the series good to 1e-9.
    for (int i = 0; i < 2; i++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double square = tangent * tangent;
    return 4 / RADIANS_PER_DEGREE * tangent *
           (1 +
            square * (-1.0 / 3 +
                      square * (1.0 / 5 + square * (-1.0 / 7 + square * (1.0 / 9 - square / 11)))));
}

// From 0 to 90.
static double slope_angle(double rise, double run) {
    return rise == 0 ? 0 : rise <= run ? arc_tangent(rise / run) : 90 - arc_tangent(run / rise);
}

double direction_yaw(Vec3 way) {
    double angle = slope_angle(fabs(way.x), fabs(way.z));
    angle = way.z > 0 ? 180 - angle : angle;
    return yaw_normal(way.x < 0 ? -angle : angle);
}

double direction_pitch(Vec3 way) {
    return copysign(slope_angle(fabs(way.y), sqrt(way.x * way.x + way.z * way.z)), way.y);
}

double yaw_normal(double yaw) {
    double turned = fmod(yaw, 360);
    return turned < 0 ? fmod(turned + 360, 360) : turned;
}
