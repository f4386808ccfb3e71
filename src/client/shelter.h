// client/shelter.h: what built pieces keep off: the sun, the sky and lamps. Light in the grid knows
// only blocks, so this is found with rays.
#pragma once
#include "render/landscape.h"
#include "sim/sim.h"

// All zeros is an empty one.
typedef struct Shelter {
    Solids pieces;    // those that stand as they were built
    Box bounds;       // of them all
    uint64_t version; // changes when they do
    EntityIds gone;
} Shelter;

void shelter_free(Shelter *shelter);
// Catches up with a world, and has the shadows on its landscape, if any, cast again where need be.
void shelter_update(Shelter *shelter, const Sim *sim, Landscape *landscape);

// Whether a piece other than `skipped` is on the way from a point, within `reach`.
bool shelter_blocks(const Shelter *shelter, Vec3 from, Vec3 way, double reach, EntityId skipped);
// What they leave of the sunshine at a point. `caster` points to the sun or the moon.
Sunshine shelter_dim(const Shelter *shelter, Sunshine open, Vec3 point, Vec3 caster,
                     EntityId skipped);
