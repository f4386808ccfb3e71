// render/swatches.h: the one colour that stands for each block on a map.
#pragma once
#include "world/grid.h"
#include "world/tints.h"

typedef struct {
    uint8_t temperature, moisture;
} Climate;

// It shares nothing that changes, so it can be lent to a worker.
typedef struct {
    const Content *content;
    Pixel *sprites, *blocks; // by name; a block's is not yet tinted
    NameId *block_tints;
    size_t sprite_count, block_count;
    TintTable *tints;
} Swatches;

Swatches swatches_make(const Content *content);
void swatches_free(Swatches *swatches);
// Takes a copy of a world's tints. Returns whether they have changed.
bool swatches_follow(Swatches *swatches, const TintTable *tints);

// White for tint 0.
Pixel swatch_of_tint(const Swatches *swatches, NameId tint, Climate climate);
Pixel swatch_of_block(const Swatches *swatches, CellValue block, Climate climate);
// The same, unless the cell's top or a side of it is painted.
Pixel swatch_of_cell(const Swatches *swatches, const Chunk *chunk, Int3 cell, Climate climate);

// `percent` may be over 100.
static inline Pixel pixel_shaded(Pixel color, int percent) {
    return (Pixel){(uint8_t)MIN(color.r * percent / 100, 255),
                   (uint8_t)MIN(color.g * percent / 100, 255),
                   (uint8_t)MIN(color.b * percent / 100, 255), color.a};
}

static inline Pixel pixel_mixed(Pixel from, Pixel to, int percent) {
    return (Pixel){(uint8_t)(from.r + (to.r - from.r) * percent / 100),
                   (uint8_t)(from.g + (to.g - from.g) * percent / 100),
                   (uint8_t)(from.b + (to.b - from.b) * percent / 100), from.a};
}

static inline Pixel pixel_dyed(Pixel color, Pixel dye) {
    return (Pixel){(uint8_t)(color.r * dye.r / 255), (uint8_t)(color.g * dye.g / 255),
                   (uint8_t)(color.b * dye.b / 255), color.a};
}

static inline Pixel pixel_opaque(Int3 color) {
    return (Pixel){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255};
}
