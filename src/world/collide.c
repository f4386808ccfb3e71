#include "world/collide.h"

static bool any_solid(const Grid *grid, Int3 min, Int3 max) {
    for (int32_t y = min.y; y <= max.y; y++)
        for (int32_t z = min.z; z <= max.z; z++)
            for (int32_t x = min.x; x <= max.x; x++)
                if (grid_solid(grid, int3(x, y, z)))
                    return true;
    return false;
}

static bool any_pane(const Grid *grid, Axis axis, Cells cells) {
    BOX_EACH (cell, cells)
        if (grid_get(grid, PLANE_PANE + axis, cell))
            return true;
    return false;
}

// `slab` is the layer of cells that a box is about to enter.
static bool panes_stop(const Grid *grid, Cells slab, Axis axis, int32_t boundary) {
    for (Axis across = 0; across < AXIS_COUNT; across++) {
        Cells panes = slab;
        if (across == axis)
            panes.min.on[axis] = panes.max.on[axis] = boundary;
        else
            panes.min.on[across]++; // those that the box would meet edge on
        if (any_pane(grid, across, panes))
            return true;
    }
    return false;
}

static double sweep_cells(const Grid *grid, const Box *box, Axis axis, double distance,
                          int32_t boundary) {
    int sign = distance > 0 ? 1 : -1;
    double front = sign > 0 ? box->max.on[axis] : box->min.on[axis];
    Cells slab = box_cells(box_grow(*box, -COLLIDE_SKIN));
    for (; (boundary - front) * sign < distance * sign; boundary += sign) {
        slab.min.on[axis] = slab.max.on[axis] = sign > 0 ? boundary : boundary - 1;
        if (any_solid(grid, slab.min, slab.max) || panes_stop(grid, slab, axis, boundary))
            return boundary - front;
    }
    return distance;
}

double collide_sweep(const Grid *grid, const Box *box, Axis axis, double distance) {
    // Most steps stay inside the same cells, and need not look at any.
    bool forwards = distance > 0;
    double front = forwards ? box->max.on[axis] : box->min.on[axis];
    int32_t boundary = floor_to_int(front + (forwards ? -COLLIDE_SKIN : COLLIDE_SKIN)) + forwards;
    if (fabs(boundary - front) >= fabs(distance) || distance == 0)
        return distance;
    return sweep_cells(grid, box, axis, distance, boundary);
}

double collide_sweep_box(const Box *obstacle, const Box *box, Axis axis, double distance) {
    for (Axis across = 0; across < AXIS_COUNT; across++)
        if (across != axis && (box->max.on[across] - COLLIDE_SKIN <= obstacle->min.on[across] ||
                               box->min.on[across] + COLLIDE_SKIN >= obstacle->max.on[across]))
            return distance;
    double gap = distance > 0 ? obstacle->min.on[axis] - box->max.on[axis]
                              : box->min.on[axis] - obstacle->max.on[axis];
    if (gap < -COLLIDE_SKIN || gap >= fabs(distance))
        return distance;
    return copysign(MAX(gap, 0), distance);
}

static bool cast(const Grid *grid, Vec3 from, Vec3 direction, double reach, bool plants,
                 RayHit *hit) {
    for (Int3 cell = vec3_cell(from);;) {
        Axis crossed = AXIS_X;
        double nearest = INFINITY;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            double speed = direction.on[axis];
            double distance =
                speed == 0 ? INFINITY : (cell.on[axis] + (speed > 0) - from.on[axis]) / speed;
            if (distance < nearest) {
                nearest = distance;
                crossed = axis;
            }
        }
        if (nearest > reach)
            return false;
        cell = int3_step(cell, face_towards(crossed, direction.on[crossed] > 0));
        Face face = face_towards(crossed, direction.on[crossed] < 0);
        CellValue pane = grid_pane(grid, cell, face);
        *hit = (RayHit){nearest, cell, face, pane ? pane : grid_get(grid, PLANE_BLOCK, cell), pane};
        const Block *block = grid_block(grid, hit->block);
        if (block->draw != DRAW_NONE && !block->liquid && (plants || block->draw != DRAW_PLANT))
            return true;
    }
}

bool collide_ray(const Grid *grid, Vec3 from, Vec3 direction, double reach, RayHit *hit) {
    return cast(grid, from, direction, reach, false, hit);
}

bool collide_ray_with_plants(const Grid *grid, Vec3 from, Vec3 direction, double reach,
                             RayHit *hit) {
    return cast(grid, from, direction, reach, true, hit);
}

double collide_ray_box(Box box, Vec3 from, Vec3 direction) {
    double enter = 0, leave = INFINITY;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double low = box.min.on[axis] - from.on[axis], high = box.max.on[axis] - from.on[axis];
        if (direction.on[axis] == 0) {
            if (low > 0 || high < 0)
                return INFINITY;
            continue;
        }
        low /= direction.on[axis];
        high /= direction.on[axis];
        enter = MAX(enter, MIN(low, high));
        leave = MIN(leave, MAX(low, high));
    }
    return enter <= leave ? enter : INFINITY;
}
