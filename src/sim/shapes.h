// sim/shapes.h: entities that are solid in a shape of their own, off the grid.
#pragma once
#include "sim/sim.h"

#define SHAPED_FIELDS(X, S) \
    X(S, NAME, kind, "What it is solid in, and its sockets", .kind = KIND_SHAPE)
DECLARE_COMPONENT(Shaped, shape, SHAPED_FIELDS);

#define TILT_FIELDS(X, S)                                        \
    X(S, VEC3, axis, "X, Y and Z of a quaternion", RANGE(-1, 1)) \
    X(S, REAL, w, "Its W", RANGE(-1, 1))
// Turns a shape and a model about the position, after the yaw.
DECLARE_COMPONENT(Tilt, tilt, TILT_FIELDS);

// It is of length 1, whatever the component says.
Rotation shapes_tilt(const Sim *sim, EntityRef entity);
// One with no parts if it has none.
const ShapeKind *shapes_kind(const Sim *sim, EntityRef entity);
// Brings the world's solids up to date with one entity, and wakes what it held or now meets.
void shapes_index(Sim *sim, EntityRef entity);
