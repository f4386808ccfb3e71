// world/grid_codec.h: a box of cells inside one chunk as bytes, for saves, messages and hashes.
// The bytes hold names and not numbers, and equal cells always give equal bytes.
#pragma once
#include "world/grid.h"

// No chunk with names of a sane length comes to more.
#define GRID_CODEC_LIMIT ((size_t)16 << 20)

// Appends the box and its cells. Returns whether any of them holds anything, or could.
bool grid_encode(const Grid *grid, Cells cells, Buffer *out);
// Replaces the cells of the box that the bytes describe. On failure some may have been written.
bool grid_decode(Grid *grid, Slice bytes, Error *error);
