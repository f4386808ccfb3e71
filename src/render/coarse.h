// render/coarse.h: turns a relief into plain facets, for the distance. Any thread may run it.
#pragma once
#include "render/relief.h"

// The colours of a land's blocks from afar.
typedef struct {
    Swatches swatches;
    CellValue water;
} Palette;

// As the tint of a plain facet.
Pixel palette_color(const Palette *palette, CellValue type, Face face, Climate climate);

// The groups are the patches, by Z and X. Each quarter of the tile has seams all round.
void coarse_mesh(const Palette *palette, const Relief *relief, const Chunks *built, Sheaf *sheaf);
