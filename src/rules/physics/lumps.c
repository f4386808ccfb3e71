#include "rules/physics/bodies.h"

// A round part is a row of balls, which rolls as a cylinder would and meets blocks more surely.
#define BALL_SPACING 0.75
enum { BALL_LIMIT = 32 };
// Of a wedge, only a plate under its top counts.
#define WEDGE_PLATE 0.3

static void add_balls(const Slab *slab, Lumps *lumps) {
    double width = MIN(2 * slab->half_width, slab->height), length = slab->height - width;
    int gaps = (int)MIN(length / (BALL_SPACING * width) + 0.99, BALL_LIMIT - 1);
    for (int i = 0; i <= gaps; i++) {
        Vec3 middle = vec3_add(slab->middle, vec3(0, width / 2 + length * i / MAX(gaps, 1), 0));
        Lump ball = lump_of_box(box_grow((Box){middle, middle}, width / 2));
        ball.is_ball = true;
        VEC_PUSH(lumps, ball);
    }
}

void lumps_of_shape(const ShapeKind *shape, double yaw, Lumps *lumps) {
    VEC_EACH (part, &shape->parts) {
        Slab slab = slab_of(part, vec3(0, 0, 0), yaw);
        if (part->round) {
            add_balls(&slab, lumps);
            continue;
        }
        double stretch = sqrt(1 + slab.top_slope * slab.top_slope);
        double height =
            slab.top_slope > slab.bottom_slope ? MIN(slab.height, WEDGE_PLATE) : slab.height;
        Vec3 right = vec3_facing(vec3(1, 0, 0), slab.ahead),
             back = vec3_scale(vec3(slab.ahead.x, slab.top_slope, slab.ahead.z), -1 / stretch);
        VEC_PUSH(lumps,
                 (Lump){vec3_add(slab.middle, vec3(0, slab.height - height / 2, 0)),
                        vec3(2 * slab.half_width, height / stretch, 2 * slab.half_depth * stretch),
                        {right, vec3_cross(back, right), back},
                        false});
    }
}

Lump lump_of_box(Box box) {
    return (Lump){box_middle(box),
                  vec3_sub(box.max, box.min),
                  {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                  false};
}

Lump lump_placed(const Lump *lump, Rotation tilt, Vec3 position) {
    Lump placed = *lump;
    placed.middle = vec3_add(position, rotation_apply(tilt, lump->middle));
    for (Axis axis = 0; !lump->is_ball && axis < AXIS_COUNT; axis++)
        placed.axes[axis] = rotation_apply(tilt, lump->axes[axis]);
    return placed;
}

Box lump_bounds(const Lump *lump) {
    Vec3 reach = vec3(0, 0, 0);
    for (Axis own = 0; own < AXIS_COUNT; own++)
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            reach.on[axis] += fabs(lump->axes[own].on[axis]) * lump->size.on[own] / 2;
    return (Box){vec3_sub(lump->middle, reach), vec3_add(lump->middle, reach)};
}
