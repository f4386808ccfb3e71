// rules/arms/obstacles.h: what lies in the way of a projectile. It changes nothing.
#pragma once
#include "sim/sim.h"

// A straight part of a flight.
typedef struct {
    Vec3 from, direction; // the second has length 1
    double length;
} FlightLeg;

typedef struct {
    EntityId entity; // 0 if there is none
    double distance;
    Vec3 normal; // of the surface, outwards
    Vec3 shift;  // from where the entity is to where it was met
} Obstacle;

// The first body or shape that is not among `passed`, with bodies where they were `ago` ticks ago.
// One that the leg starts in is met at once. Of two that are equally near, it is the older.
Obstacle obstacles_first(const Sim *sim, FlightLeg leg, const CountList *passed, int ago);

typedef struct {
    double distance;
    Face face; // by which the cell is left
} Crossing;

// Where a leg's line leaves a cell. If rounding has put it beyond the cell already, that is at 0.
Crossing obstacles_crossing(FlightLeg leg, Int3 cell);
