// rules/physics/bodies.h: the bodies that are awake during one tick, for this folder only. They are
// made afresh from their components each time, so ODE keeps nothing from one tick to the next.
#pragma once
#include "rules/physics/physics.h"

#include <ode/ode.h>

// A box, or a ball whose radius is half of size.x.
typedef struct {
    Vec3 middle, size;
    Vec3 axes[AXIS_COUNT];
    bool is_ball;
} Lump;
typedef VEC(Lump) Lumps;

// Appends a shape's lumps as they lie at that yaw, from the entity's position.
void lumps_of_shape(const ShapeKind *shape, double yaw, Lumps *lumps);
Lump lump_of_box(Box box);
// Turns it about the origin, and then moves it.
Lump lump_placed(const Lump *lump, Rotation tilt, Vec3 position);
Box lump_bounds(const Lump *lump);

typedef struct {
    EntityRef entity;
    Rigid rigid;
    dBodyID body;
    Vec3 middle;         // from its position, before it is tilted
    size_t first, count; // of the lumps
    bool leans_on_walker;
} Mover;

typedef struct {
    EntityId victim;
    double damage;
} Blow;

typedef struct Physics {
    dWorldID world;
    dJointGroupID contacts;
    dGeomID geoms[2][2]; // for the two sides of a contact: a box and a ball
    VEC(dBodyID) pool;
    VEC(Mover) movers; // in the order of their numbers
    Lumps own, placed; // of the movers: about their middles, and where they are now
    Lumps others;      // for one obstacle at a time
    VEC(Blow) blows;
    EntityIds near;
} Physics;

static inline Vec3 vec3_from_ode(const dReal *values) {
    return vec3(values[0], values[1], values[2]);
}

static inline Vec3 mover_velocity_at(const Mover *mover, Vec3 point) {
    dVector3 velocity;
    dBodyGetPointVel(mover->body, point.x, point.y, point.z, velocity);
    return vec3_from_ode(velocity);
}

// In contacts.c: joins a mover to all that it touches, for one step.
void contacts_add(Sim *sim, Physics *physics, Mover *mover);
// In stepping.c.
void physics_step(Sim *sim);
void physics_destroy(Sim *sim);
