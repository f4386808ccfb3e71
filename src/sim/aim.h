// sim/aim.h: what someone is looking at. The client names it, and the server decides by it.
#pragma once
#include "sim/sim.h"
#include "world/collide.h"

typedef struct {
    EntityId entity; // 0 if it is a block, a pane or nothing
    Box box;         // around what is looked at; flat for a face or a pane
    RayHit hit;      // its block is 0 unless it is a block or a pane
} Aim;

Aim aim_from(const Sim *sim, EntityId self, Vec3 eye, Vec3 direction, double reach);
// The event that the use key sends, or 0 if no machine has it.
NameId aim_use_event(const Sim *sim);
// The middle of the underside of an entity's picture.
Vec3 look_foot(const Look *look, Vec3 position, double yaw);
Box aim_box(const Sim *sim, EntityRef entity);
Box box_of_face(Int3 cell, Face face);

// Reach is measured on the level, and goes this far up and down, so that nobody needs to climb.
#define AIM_HEIGHT 6.0
typedef enum { REACH_CLEAR, REACH_TOO_FAR, REACH_BLOCKED } Reach;
// Blocks, panes and shut doors are in the way, except for the entity `target`.
Reach aim_reach(const Sim *sim, Vec3 eye, Box box, EntityId target, double reach);

// A box that is ajar shows this many levels to put things on, its floor among them.
static inline int look_shelves(const Look *look) {
    return look->size.y > 0.6 ? 3 : 1;
}
