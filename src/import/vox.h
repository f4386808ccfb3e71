// import/vox.h: MagicaVoxel's .vox, with its scene put together on our axes.
#pragma once
#include "base/geometry.h"
#include "base/image.h"

enum { VOX_COLORS = 256 };

typedef struct {
    Int3 size;      // of what is visible
    uint8_t *cells; // by y, z and x: a colour, or 0. Release them with free().
    size_t filled;
    Pixel palette[VOX_COLORS];
} Voxels;

// On failure there is nothing to free.
bool vox_parse(Slice file, Voxels *voxels, Error *error);

static inline size_t vox_index(Int3 size, Int3 cell) {
    return ((size_t)cell.y * (size_t)size.z + (size_t)cell.z) * (size_t)size.x + (size_t)cell.x;
}
