#include "render/horizon.h"

typedef struct {
    float first, last; // bearings; the last may be more than a turn
    float near, far;
} Extent;

void horizon_clear(Horizon *horizon) {
    for (int i = 0; i < HORIZON_BEARINGS; i++)
        horizon->slopes[i] = -INFINITY;
}

// It rises with the angle from east towards south, though not evenly.
static float bearing_of(float x, float z) {
    float share = x / (fabsf(x) + fabsf(z));
    return (z >= 0 ? 1 - share : 3 + share) * (HORIZON_BEARINGS / 4.0F);
}

float square_distance(Square square) {
    float x = CLAMP(0, square.x, square.x + square.side),
          z = CLAMP(0, square.z, square.z + square.side);
    return sqrtf(x * x + z * z);
}

// Fails if the eye is over it, or nearly so.
static bool extent_of(Square square, Extent *extent) {
    if ((extent->near = square_distance(square)) < 0.01F)
        return false;
    float west = square.x, east = west + square.side, north = square.z, south = north + square.side;
    float far_x = MAX(-west, east), far_z = MAX(-north, south);
    extent->far = sqrtf(far_x * far_x + far_z * far_z);
    extent->first = bearing_of(north > 0 || (south >= 0 && east < 0) ? east : west,
                               east < 0 || (west <= 0 && south < 0) ? south : north);
    extent->last = bearing_of(south < 0 || (north <= 0 && east < 0) ? east : west,
                              west > 0 || (east >= 0 && south < 0) ? south : north);
    extent->last += extent->last < extent->first ? HORIZON_BEARINGS : 0;
    return true;
}

VECTOR_CLONES static void raise_run(float *slopes, int count, float slope) {
    for (int i = 0; i < count; i++)
        slopes[i] = MAX(slopes[i], slope);
}

void horizon_raise(Horizon *horizon, Square square, float height) {
    Extent extent;
    if (!extent_of(square, &extent))
        return;
    float slope = height / (height > 0 ? extent.far : extent.near);
    int first = (int)extent.first + 1, end = (int)extent.last;
    raise_run(horizon->slopes + MIN(first, HORIZON_BEARINGS), MIN(end, HORIZON_BEARINGS) - first,
              slope);
    raise_run(horizon->slopes, end - HORIZON_BEARINGS, slope);
}

float horizon_over(const Horizon *horizon, Square square) {
    Extent extent;
    if (!extent_of(square, &extent))
        return -INFINITY;
    float slope = INFINITY;
    for (int i = (int)extent.first; i <= (int)extent.last; i++)
        slope = MIN(slope, horizon->slopes[i & (HORIZON_BEARINGS - 1)]);
    return slope * (slope > 0 ? extent.near : extent.far);
}
