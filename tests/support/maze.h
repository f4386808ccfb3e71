// support/maze.h: random blocks across the corner where eight chunks meet.
#pragma once
#include "base/random.h"
#include "support/support.h"
#include "world/grid.h"

CellValue block_named(const char *name);
Int3 random_cell(Random *random, Cells within);
// No larger than `most` a side.
Cells random_cells(Random *random, Cells within, int32_t most);
// Fills one random box with a random one of the shipped blocks, or with nothing.
void maze_change(Grid *grid, Random *random, Cells within);
// Also scatters panes and paint.
Grid *maze_create(Random *random, Cells within, int boxes);
