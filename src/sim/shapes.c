#include "sim/shapes.h"

#include "sim/walking.h"

DEFINE_FIELDS(Shaped, shape, SHAPED_FIELDS, .kind = 0);
DEFINE_FIELDS(Tilt, tilt, TILT_FIELDS, .w = 1);

Rotation shapes_tilt(const Sim *sim, EntityRef entity) {
    const Tilt *tilt = tilt_of(sim->entities, entity);
    double length = tilt ? sqrt(vec3_dot(tilt->axis, tilt->axis) + tilt->w * tilt->w) : 0;
    return tilt && length > 0.001 ? (Rotation){vec3_scale(tilt->axis, 1 / length), tilt->w / length}
                                  : (Rotation){.w = 1};
}

const ShapeKind *shapes_kind(const Sim *sim, EntityRef entity) {
    const Shaped *shaped = shape_of(sim->entities, entity);
    return &sim->content->shapes[shaped ? shaped->kind : 0];
}

void shapes_index(Sim *sim, EntityRef entity) {
    const Solid *before = solids_find(&sim->solids, entity.id);
    const ShapeKind *shape = shapes_kind(sim, entity);
    size_t count = entity.slot->space_handle ? shape->parts.count : 0;
    if (!before && !count)
        return;
    const Place *place = place_of(sim->entities, entity);
    Slab slabs[SHAPE_LIST_LIMIT];
    for (size_t i = 0; i < count; i++)
        slabs[i] = tilt_of(sim->entities, entity)
                       ? slab_tilted(&shape->parts.items[i], place->position, place->yaw,
                                     shapes_tilt(sim, entity))
                       : slab_of(&shape->parts.items[i], place->position, place->yaw);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only wake for nothing.
    if (before && before->count == count &&
        memcmp(before->slabs, slabs, count * sizeof *slabs) == 0)
        return;
    Box vacated = before ? before->bounds : (Box){0};
    solids_put(&sim->solids, entity.id, slabs, count);
    if (before && !sim->is_copy)
        walking_wake_box(sim, vacated, !count || !tilt_of(sim->entities, entity));
}
