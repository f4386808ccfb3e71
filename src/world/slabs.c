#include "world/slabs.h"

// A tilted part whose length is steeper than this is taken to stand.
#define STEEPEST_SLOPE 1.6

Slab slab_of(const ShapePart *part, Vec3 position, double yaw) {
    double slope = part->rise / part->size.z, lift = part->wedge ? 0 : part->rise / 2;
    Vec3 middle = vec3_add(position, vec3_facing(part->at, yaw_direction(yaw)));
    middle.y += lift;
    return (Slab){middle,
                  yaw_direction(yaw + part->yaw),
                  part->size.x / 2,
                  part->size.z / 2,
                  part->size.y + part->rise / 2 - lift,
                  part->wedge ? 0 : slope,
                  slope};
}

static Vec3 right_of(Vec3 ahead) {
    return vec3(-ahead.z, 0, ahead.x);
}

static double reach_along(const Vec3 *halves, Vec3 direction) {
    return fabs(vec3_dot(halves[0], direction)) + fabs(vec3_dot(halves[1], direction)) +
           fabs(vec3_dot(halves[2], direction));
}

// It lies along the edge that reaches furthest on the level, and slopes with that.
Slab slab_tilted(const ShapePart *part, Vec3 position, double yaw, Rotation tilt) {
    Slab upright = slab_of(part, vec3(0, 0, 0), yaw);
    Vec3 halves[] = {vec3_scale(right_of(upright.ahead), upright.half_width),
                     vec3(0, upright.height / 2, 0), vec3_scale(upright.ahead, upright.half_depth)};
    Vec3 longest = vec3(0, 0, 0);
    double furthest = 0;
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i] = rotation_apply(tilt, halves[i]);
        double level = vec3_length(vec3(halves[i].x, 0, halves[i].z));
        longest = level > furthest ? halves[i] : longest;
        furthest = MAX(furthest, level);
    }
    Vec3 ahead = vec3(longest.x / furthest, 0, longest.z / furthest);
    bool lies = fabs(longest.y) < STEEPEST_SLOPE * furthest;
    double slope = lies ? longest.y / furthest : 0;
    double half_height = reach_along(halves, vec3(-slope * ahead.x, 1, -slope * ahead.z)),
           half_width = reach_along(halves, right_of(ahead));
    if (part->round && vec3_dot(longest, halves[1]) > 0.9 * vec3_dot(halves[1], halves[1]) &&
        lies) {
        half_width = upright.half_width; // however it has rolled
        half_height = half_width * sqrt(1 + slope * slope);
    }
    Vec3 middle = vec3_add(position, rotation_apply(tilt, slab_centre(&upright)));
    middle.y -= half_height;
    return (Slab){middle,          ahead, half_width, reach_along(halves, ahead),
                  2 * half_height, slope, slope};
}

Box slab_bounds(const Slab *slab) {
    double x = fabs(slab->ahead.x), z = fabs(slab->ahead.z);
    Box box = box_standing(slab->middle,
                           vec3(2 * (z * slab->half_width + x * slab->half_depth), slab->height,
                                2 * (x * slab->half_width + z * slab->half_depth)));
    box.min.y -= fabs(slab->bottom_slope) * slab->half_depth;
    box.max.y += fabs(slab->top_slope) * slab->half_depth;
    return box;
}

Vec3 slab_centre(const Slab *slab) {
    return vec3_add(slab->middle, vec3(0, slab->height / 2, 0));
}

// To its right, up and ahead.
static Vec3 in_own_terms(const Slab *slab, Vec3 way) {
    return vec3(vec3_dot(way, right_of(slab->ahead)), way.y, vec3_dot(way, slab->ahead));
}

enum { SLAB_SIDES = 6 };

// How far outside each side a point is. With `is_point` false, how that changes along a direction.
static void measure(const Slab *slab, Vec3 way, bool is_point, double *outside) {
    Vec3 own = in_own_terms(slab, way);
    outside[0] = own.x - is_point * slab->half_width;
    outside[1] = -own.x - is_point * slab->half_width;
    outside[2] = own.z - is_point * slab->half_depth;
    outside[3] = -own.z - is_point * slab->half_depth;
    outside[4] = own.y - slab->top_slope * own.z - is_point * slab->height;
    outside[5] = slab->bottom_slope * own.z - own.y;
}

bool slab_holds(const Slab *slab, Vec3 point, double margin) {
    double outside[SLAB_SIDES];
    measure(slab, vec3_sub(point, slab->middle), true, outside);
    bool inside = true;
    for (int side = 0; side < SLAB_SIDES; side++)
        inside &= outside[side] < -margin;
    return inside;
}

double slab_ray(const Slab *slab, Vec3 from, Vec3 direction) {
    double outside[SLAB_SIDES], rate[SLAB_SIDES], enters = 0, leaves = INFINITY;
    measure(slab, vec3_sub(from, slab->middle), true, outside);
    measure(slab, direction, false, rate);
    for (int side = 0; side < SLAB_SIDES; side++) {
        if (rate[side] < 0)
            enters = MAX(enters, -outside[side] / rate[side]);
        else if (rate[side] > 0)
            leaves = MIN(leaves, -outside[side] / rate[side]);
        else if (outside[side] > 0)
            return INFINITY;
    }
    return enters <= leaves ? enters : INFINITY;
}

bool slab_touch(const Slab *slab, Vec3 axis, double radius, SlabTouch *touch) {
    Vec3 own = in_own_terms(slab, vec3_sub(axis, slab->middle));
    double x = own.x - CLAMP(own.x, -slab->half_width, slab->half_width),
           z = own.z - CLAMP(own.z, -slab->half_depth, slab->half_depth);
    double gap = sqrt(x * x + z * z);
    if (gap >= radius)
        return false;
    double back = MAX(own.z - radius, -slab->half_depth),
           front = MIN(own.z + radius, slab->half_depth);
    *touch = (SlabTouch){
        gap, vec3_facing(gap > 0 ? vec3(x / gap, 0, -z / gap) : vec3(0, 0, 0), slab->ahead),
        slab->middle.y + MIN(slab->bottom_slope * back, slab->bottom_slope * front),
        slab->middle.y + slab->height + MAX(slab->top_slope * back, slab->top_slope * front)};
    return true;
}
