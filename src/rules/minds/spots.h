// rules/minds/spots.h: places to stand or swim, and how light they are.
#pragma once
#include "sim/sim.h"

typedef struct {
    Vec3 position;
    CellValue block; // that it stands on, or is in if that is a liquid
    bool wet;        // it is just under the surface
} Niche;

// The one in a cell's column that is nearest to it, and at most `reach` above or below.
bool spot_near(const Sim *sim, Int3 cell, int32_t reach, Niche *spot);
// Whether a body there would be clear of blocks, shapes and solid bodies.
bool spot_has_room(const Sim *sim, Vec3 position, Vec3 size);
// The level offset of a point of a spiral that has one for each square block, nearest first.
Vec3 spot_spiral(int32_t index);

// Whether nothing solid is between two points, other than the entity `skipped`. `looking` passes
// through glass.
bool spots_are_joined(const Sim *sim, Vec3 from, Vec3 to, EntityId skipped, bool looking);

// These work light out afresh, from 0 to 15, so that no rule needs the light of the whole grid.
typedef struct {
    EntityId lamp; // or whoever holds it; 0 if there is none
    double level;
} Glow;
// The brightest lamp at a point, of those that give at least `least`.
Glow spot_glow(const Sim *sim, Vec3 point, int32_t least);
// From lamps and the sky. Unless `realtime`, it is as at noon.
int32_t spot_light(const Sim *sim, Vec3 point, bool realtime);
bool spots_at_night(const Sim *sim);
