// world/sight.h: which cells can be seen from a point. It may say yes to a hidden cell, and never
// says no to one that can be seen.
#pragma once
#include "world/lights.h"

// The inside of a plane through the eye is where this has a positive dot product.
typedef struct {
    Vec3 eye;
    Vec3 planes[4];
    int32_t range;
    bool round; // a trace ends at a ball of that radius, and not at a cube
} Frustum;

// The rays that pass through a cell, as their slopes in the three planes of the axes.
typedef struct {
    _Alignas(16) float low[4], high[4];
} Wedge;

typedef struct {
    int32_t first, last;
} Span;

// All zeros is ready for use.
typedef struct {
    Frustum frustum;
    bool traced;  // if not, everything in the frustum counts as seen
    Cells region; // the cells that were traced: those in range that the grid has ever reached
    Cells seen;   // the bounds of those that were seen
    size_t row_words;
    VEC(uint64_t) bits;
    VEC(Wedge) wedges;
    VEC(Span) spans;
} Sight;

void sight_free(Sight *sight);
// Walls and shades hide what is behind them. A cell counts as seen if a ray gets to its surface.
void sight_trace(Sight *sight, const Lights *lights, Frustum frustum);
// Nothing hides anything.
void sight_open(Sight *sight, Frustum frustum);
bool sight_sees_any(const Sight *sight, Cells cells);
// As sight_sees_any, for cells that may lie beyond the grid: rock on the way to them hides them.
bool sight_gets_to(const Sight *sight, Cells cells);
// Whether any ray gets out of the grid, or to the end of its range.
bool sight_sees_sky(const Sight *sight);
