// render/horizon.h: how high the ground rises in each direction from the eye. Squares of ground are
// given to it from near to far, and each is asked about before it is added.
#pragma once
#include "base/geometry.h"

enum { HORIZON_BEARINGS = 1024 };

// Below each slope, all that is further off is hidden.
typedef struct {
    float slopes[HORIZON_BEARINGS];
} Horizon;

// Its north-west corner, from the eye. Heights are from the eye as well.
typedef struct {
    float x, z, side;
} Square;

void horizon_clear(Horizon *horizon);
// No ray crosses the square below that height.
void horizon_raise(Horizon *horizon, Square square, float height);
// The height below which nothing in the square can be seen.
float horizon_over(const Horizon *horizon, Square square);
// To the nearest point of it, on the level.
float square_distance(Square square);
