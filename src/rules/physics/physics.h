// rules/physics/physics.h: rigid bodies, which topple, tumble, roll and float.
#pragma once
#include "sim/shapes.h"

#define RIGID_FIELDS(X, S)                                                                      \
    X(S, REAL, mass, "In kilograms", RANGE(1, 1e5), SECRET)                                     \
    X(S, REAL, density, "As a share of water's, so less than 1 floats", RANGE(0.2, 20), SECRET) \
    X(S, REAL, harm, "Damage to what it hits, for each block a second past 3", RANGE(0, 1e4),   \
      SECRET)
// It needs a shape.
DECLARE_COMPONENT(Rigid, rigid, RIGID_FIELDS);

#define FASTEST_TUMBLE 40

#define TUMBLE_FIELDS(X, S)                                   \
    X(S, VEC3, velocity, "Of its middle, in blocks a second", \
      RANGE(-FASTEST_TUMBLE, FASTEST_TUMBLE), SECRET)         \
    X(S, VEC3, spin, "About each axis, in radians a second",  \
      RANGE(-FASTEST_TUMBLE, FASTEST_TUMBLE), SECRET)         \
    X(S, INT, still, "Ticks for which it has hardly moved", RANGE(0, 1000), SECRET)
// A rigid body that is at rest has none, and sleeps.
DECLARE_COMPONENT(Tumble, tumble, TUMBLE_FIELDS);

extern const Family physics_family;

// Adds to the velocity of a rigid body. It does nothing to anything else.
void physics_fling(Sim *sim, EntityRef entity, Vec3 velocity);
