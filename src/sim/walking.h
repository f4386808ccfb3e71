// sim/walking.h: bodies that fall, walk and slide along what they meet.
#pragma once
#include "sim/sim.h"

// The part of a walker that one step changes.
typedef struct {
    Vec3 position, velocity;
    bool bumped;  // sideways
    bool resting; // still, on something that will not move without waking it
} Stride;

// The velocity that a walker asks for.
typedef struct {
    Vec3 level; // on its feet
    Vec3 free;  // afloat, in water or in the air
    bool jump;
} Wish;

// Moves a stride on by one tick, as the entity would. It changes nothing in the world, so that a
// client can predict with it.
void walking_predict(const Sim *sim, EntityRef entity, Wish wish, Stride *stride);
// Moves the entity itself, which must have a motion.
void walking_move(Sim *sim, EntityRef entity, Wish wish);
void walking_step(Sim *sim);
// Wakes the walkers that may have stood on these cells.
void walking_wake(Sim *sim, Cells cells);

// Has wind or a belt carry a walker along, unless something stronger already does.
void walking_carry(Sim *sim, EntityRef entity, Vec3 velocity);
// Whether a solid walker is inside the entity's body.
bool walking_blocks(const Sim *sim, EntityRef entity);
