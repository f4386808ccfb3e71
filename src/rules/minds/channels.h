// rules/minds/channels.h: ways through open water, in three dimensions, for a body of some size.
#pragma once
#include "sim/sim.h"

// Points are the middle of the body's underside.
typedef struct {
    const Sim *sim;
    Vec3 size;
} Swimmer;

// How much of the straight way it can go, from 0 to 1.
double channel_share(const Swimmer *swimmer, Vec3 from, Vec3 to);
// Finds the next corner of a way round rock, and takes the places that it looked at from `budget`.
// If there is no way it returns false, and the corner leads as near as it can get.
bool channel_search(const Swimmer *swimmer, Vec3 from, Vec3 to, int32_t *budget, Vec3 *corner);
