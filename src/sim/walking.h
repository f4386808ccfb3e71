// sim/walking.h: bodies that fall, walk and slide along what they meet.
#pragma once
#include "sim/sim.h"

// The part of a walker that one step changes.
typedef struct {
    Vec3 position, velocity;
    bool bumped;   // sideways
    double landed; // how fast it was falling, if it has just stopped
    bool resting;  // still, on something that will not move without waking it
} Stride;

#define IMPACT_FIELDS(X, S) X(S, REAL, speed, "Blocks a second", RANGE(0, 1000), SECRET)
// A walker with legs gets one from a hard landing. Whatever makes use of it takes it away.
DECLARE_COMPONENT(Impact, impact, IMPACT_FIELDS);

// The velocity that a walker asks for.
typedef struct {
    Vec3 level; // on its feet
    Vec3 free;  // afloat, in water or in the air
    bool jump;
} Wish;

// Moves a stride on by one tick, as the entity would. It changes nothing in the world, so that a
// client can predict with it.
void walking_predict(const Sim *sim, EntityRef entity, Wish wish, Stride *stride);
// How much of `distance` a box of the entity's can move along an axis, among blocks and bodies.
double walking_clearance(const Sim *sim, EntityRef entity, Box box, Axis axis, double distance);
// Moves the entity itself, which must have a motion.
void walking_move(Sim *sim, EntityRef entity, Wish wish);
void walking_step(Sim *sim);
// Wakes whatever may have rested on these cells.
void walking_wake(Sim *sim, Cells cells);
// The same for a box. Unless `everything`, it wakes only walkers.
void walking_wake_box(Sim *sim, Box box, bool everything);

// Has wind or a belt carry a walker along, unless something stronger already does.
void walking_carry(Sim *sim, EntityRef entity, Vec3 velocity);
// Whether a solid walker is inside the entity's body.
bool walking_blocks(const Sim *sim, EntityRef entity);
