// import/layers.h: what is in PNG layers, for asking what it means.
#pragma once
#include "import/tables.h"

// More than this is a photograph, or was scaled with smoothing.
enum { LAYER_COLOR_LIMIT = 256 };

typedef struct {
    Pixel color;
    size_t pixels;
    bool listed;    // by a table
    ColorRule rule; // which is then this
} LayerColor;
typedef VEC(LayerColor) LayerColors;

// Appends the colours of the files that are PNGs: first those that no table lists, and the
// commonest first within that. The tables are the packs', and the files that are JSON.
bool layers_list_colors(const Content *content, const Strings *files, LayerColors *colors,
                        Error *error);
