#include "render/swatches.h"

// For what a missing pack has left behind.
static const Pixel unknown = {150, 110, 150, 255};

static Pixel mean_of(const SpriteCell *cell) {
    uint32_t red = 0, green = 0, blue = 0, weight = 0;
    for (const Pixel *pixel = cell->pixels; pixel < cell->pixels + COUNT_OF(cell->pixels);
         pixel++) {
        red += (uint32_t)pixel->r * pixel->a;
        green += (uint32_t)pixel->g * pixel->a;
        blue += (uint32_t)pixel->b * pixel->a;
        weight += pixel->a;
    }
    return weight ? (Pixel){(uint8_t)(red / weight), (uint8_t)(green / weight),
                            (uint8_t)(blue / weight), 255}
                  : unknown;
}

Swatches swatches_make(const Content *content) {
    size_t sprites = names_count(&content->names[KIND_SPRITE]),
           blocks = names_count(&content->names[KIND_BLOCK]);
    Swatches swatches = {content,
                         NEW_ARRAY(Pixel, sprites),
                         NEW_ARRAY(Pixel, blocks),
                         NEW_ARRAY(NameId, blocks),
                         sprites,
                         blocks,
                         tints_create(content)};
    for (NameId id = 0; id < sprites; id++)
        swatches.sprites[id] = mean_of(&content->cells.items[content->sprites[id].first]);
    for (NameId id = 0; id < blocks; id++) {
        const Block *block = &content->blocks[id];
        bool named = MIN(block->color.x, MIN(block->color.y, block->color.z)) >= 0;
        swatches.blocks[id] = named ? pixel_opaque(block->color)
                                    : swatches.sprites[block->top ? block->top : block->sprite];
        swatches.block_tints[id] = named ? 0 : block->tint;
    }
    return swatches;
}

void swatches_free(Swatches *swatches) {
    free(swatches->sprites);
    free(swatches->blocks);
    free(swatches->block_tints);
    free(swatches->tints);
}

bool swatches_follow(Swatches *swatches, const TintTable *tints) {
    size_t size = names_count(&swatches->content->names[KIND_TINT]) * sizeof *tints;
    bool changed = memcmp(swatches->tints, tints, size) != 0;
    memcpy(swatches->tints, tints, size);
    return changed;
}

// The nearest entry of the tint's table is used unblended, so that wide faces are of one colour.
Pixel swatch_of_tint(const Swatches *swatches, NameId tint, Climate climate) {
    return swatches->tints[tint]
        .at[climate.temperature * TINT_STEPS / 256][climate.moisture * TINT_STEPS / 256];
}

Pixel swatch_of_block(const Swatches *swatches, CellValue block, Climate climate) {
    if (block >= swatches->block_count)
        return unknown;
    NameId tint = swatches->block_tints[block];
    return tint ? pixel_dyed(swatches->blocks[block], swatch_of_tint(swatches, tint, climate))
                : swatches->blocks[block];
}

Pixel swatch_of_cell(const Swatches *swatches, const Chunk *chunk, Int3 cell, Climate climate) {
    static const Face faces[] = {FACE_TOP, FACE_SOUTH, FACE_NORTH, FACE_EAST, FACE_WEST};
    int x = cell.x & CHUNK_MASK, y = cell.y & CHUNK_MASK, z = cell.z & CHUNK_MASK;
    for (size_t i = 0; chunk->details && i < COUNT_OF(faces); i++) {
        const Values *paint = chunk_values(chunk, PLANE_SPRITE + faces[i], y);
        if (paint && paint->at[z][x] && paint->at[z][x] < swatches->sprite_count)
            return swatches->sprites[paint->at[z][x]];
    }
    return swatch_of_block(swatches, chunk->layers[y]->blocks.at[z][x], climate);
}
