// audio/hearing.h: how much of a sound reaches a listener.
#pragma once
#include "content/content.h"
#include "world/haze.h"

// More walls than this take nothing more away.
enum { WALL_LIMIT = 3 };

typedef struct {
    Vec3 position;
    double yaw, pitch; // degrees
    bool submerged;    // which muffles all that has a place
} Listener;

// From its volume at no distance, to 0 at its range. `walls` may be a fraction.
double hearing_gain(const Sound *sound, double distance, double walls);
// The share of its treble that is left.
double hearing_treble(double walls);
// The same under water.
#define WATER_TREBLE 0.12
// How many airtight blocks and panes are in the way, not counting the one that makes the sound.
int hearing_walls(const Grid *grid, Vec3 listener, Vec3 source);
// Whether there is no air there to carry a sound.
bool hearing_in_vacuum(const Grid *grid, const Haze *haze, const WorldKind *world, Vec3 point);
