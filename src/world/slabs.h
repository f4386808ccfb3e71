// world/slabs.h: upright boxes that may be turned to any yaw, and whose tops and undersides may
// slope.
#pragma once
#include "base/rotation.h"
#include "content/content.h"

typedef struct {
    Vec3 middle; // of its underside
    Vec3 ahead;  // level, of length 1
    double half_width, half_depth;
    double height;                  // at the middle
    double bottom_slope, top_slope; // what each gains for a block ahead
} Slab;

Slab slab_of(const ShapePart *part, Vec3 position, double yaw);
// One that holds the same part after `tilt` has turned it about the position.
Slab slab_tilted(const ShapePart *part, Vec3 position, double yaw, Rotation tilt);
Box slab_bounds(const Slab *slab);
Vec3 slab_centre(const Slab *slab);
// Whether a point is further inside than `margin`.
bool slab_holds(const Slab *slab, Vec3 point, double margin);
// The distance to where a ray enters it, or INFINITY.
double slab_ray(const Slab *slab, Vec3 from, Vec3 direction);

// How an upright cylinder of any height meets a slab.
typedef struct {
    double gap;         // on the level, from its axis; 0 if that passes through the slab
    Vec3 away;          // the level direction of that gap
    double bottom, top; // the slab's lowest and highest within the cylinder
} SlabTouch;

// Fails if they do not meet.
bool slab_touch(const Slab *slab, Vec3 axis, double radius, SlabTouch *touch);
