// render/coarse.h: turns a relief into plain facets, for the distance. Any thread may run it.
#pragma once
#include "render/relief.h"

// The colours of a land's blocks from afar.
typedef struct {
    const Content *content;
    TintTable *tints;
    Pixel *means; // by sprite
    CellValue water;
} Palette;

// It takes a copy of the tints.
Palette palette_make(const Content *content, const TintTable *tints, CellValue water);
void palette_free(Palette *palette);

// The groups are the patches, by Z and X. Each quarter of the tile has seams all round.
void coarse_mesh(const Palette *palette, const Relief *relief, const Chunks *built, Sheaf *sheaf);
