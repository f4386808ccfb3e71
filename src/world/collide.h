// world/collide.h: moving boxes and rays against blocks and panes.
#pragma once
#include "world/grid.h"

// Boxes that overlap by less than this only touch. It is well above the rounding of a position at
// COORDINATE_LIMIT.
#define COLLIDE_SKIN 1e-5

// How much of `distance` the box can move along an axis. What it is already inside does not stop
// it, so nothing can be trapped.
double collide_sweep(const Grid *grid, const Box *box, Axis axis, double distance);
// The same against one other box.
double collide_sweep_box(const Box *obstacle, const Box *box, Axis axis, double distance);

typedef struct {
    double distance;
    Int3 cell; // the block; for a pane, the cell behind it
    Face face; // of that cell
    CellValue block;
    bool pane;
} RayHit;

// Finds the first block or pane that is drawn, and is no liquid or plant. `direction` has length 1.
bool collide_ray(const Grid *grid, Vec3 from, Vec3 direction, double reach, RayHit *hit);
bool collide_ray_with_plants(const Grid *grid, Vec3 from, Vec3 direction, double reach,
                             RayHit *hit);
// The distance to where a ray enters a box, or INFINITY.
double collide_ray_box(Box box, Vec3 from, Vec3 direction);
