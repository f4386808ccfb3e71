// rules/crew/ways.h: where one person can walk to now, through the doors that they can open and the
// air that they can bear. A search spreads from them only as far as it is asked to.
#pragma once
#include "rules/crew/floors.h"

typedef struct {
    EntityRef person;
    bool brave;    // they go into bad air, and over missing floors
    bool sneaking; // they go through an open door that their card would not open
    bool masterly; // they go through any door that has a card reader
} Wayfarer;

typedef VEC(Int3) CellList;

// All zeros is ready for use. What it has found holds until anything in the world changes.
typedef struct {
    Floors floors;
    const Sim *sim;
    Wayfarer who;
    uint32_t search;
    CellList found;  // the nearest first
    size_t spread;   // how many of those have been looked beyond
    int32_t *budget; // which each of them is taken off
    CellList path;
} Ways;

enum { WAY_LIMIT = 4096 };

void ways_free(Ways *ways);
void ways_start(Ways *ways, Sim *sim, Wayfarer who, int32_t *budget);
// Finds all within that many steps. Returns whether there may be more beyond.
bool ways_spread(Ways *ways, int32_t steps);
// How many steps away a cell is, or -1 if it has not been found.
int32_t ways_steps(Ways *ways, Int3 cell);
// Whether someone could stay in a cell that has been found without being in the way of a door.
bool ways_is_open_floor(Ways *ways, Int3 cell);

// Something to get within reach of.
typedef struct {
    Box box;
    EntityId entity; // or 0
    bool beside;     // they must not stand in it
    bool upon;       // they must stand in its cell
} Mark;

// The best of the cells found so far from which to reach it, if its cost is below `*cost`.
bool ways_stand(Ways *ways, Mark mark, int32_t *cost, Int3 *cell);
// The same, spreading as far as it must.
bool ways_find(Ways *ways, Mark mark, Int3 *cell);
// Leaves in `path` the cells from a found one back to the start.
void ways_trace(Ways *ways, Int3 cell);
