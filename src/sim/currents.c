#include "sim/currents.h"

#include "sim/walking.h"

#define FASTEST_FLOW 100.0

DEFINE_FIELDS(Current, current, CURRENT_FIELDS, .size = {{4, 4, 4}}, .velocity = {{0, 0, -4}},
              .on = true);

Vec3 currents_at(const Sim *sim, Vec3 point) {
    Vec3 flow = vec3(0, 0, 0);
    for (Cursor each = entities_with(sim->entities, &current_fields); cursor_next(&each);) {
        const Current *current = current_of(sim->entities, each.entity);
        if (current->on && box_meets(current_box(current, place_of(sim->entities, each.entity)),
                                     (Box){point, point}))
            flow = vec3_add(flow, current->velocity);
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        flow.on[axis] = CLAMP(flow.on[axis], -FASTEST_FLOW, FASTEST_FLOW);
    return flow;
}

void currents_wake(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &current_fields); cursor_next(&each);) {
        const Current *current = current_of(sim->entities, each.entity);
        if (current->on)
            walking_wake_box(sim, current_box(current, place_of(sim->entities, each.entity)),
                             false);
    }
}
