// The short way of writing blocks: a line for each row, and a word for each column.
#include "store/pmap_words.h"

#include <ctype.h>

enum { ALPHABET = 26 };

static int compare_keys(const void *first, const void *second) {
    return strcmp(((const PmapKey *)first)->name, ((const PmapKey *)second)->name);
}

// A letter of its own name if one is free, so that a new block seldom changes the keys of others.
static void choose_letters(PmapKey *key, uint32_t *taken, uint32_t *spares) {
    for (const char *at = key->name; *at; at++) {
        int letter = tolower((unsigned char)*at) - 'a';
        if (letter >= 0 && letter < ALPHABET && !(*taken >> letter & 1)) {
            *taken |= 1U << letter;
            key->letters[0] = (char)('a' + letter);
            return;
        }
    }
    char *next = key->letters;
    for (uint32_t number = ALPHABET + (*spares)++; number; number /= ALPHABET)
        *next++ = (char)('a' + number % ALPHABET);
}

void pmap_choose_keys(const Map *map, PmapKeys *keys) {
    const Grid *grid = map->grid;
    bool *used = NEW_ARRAY(bool, names_count(&grid->blocks));
    TABLE_EACH (entry, &grid->chunks) {
        const Chunk *chunk = entry->pointer;
        for (int y = 0; y < CHUNK_SIDE; y++)
            for (int i = 0; i < (chunk->layers[y]->shared ? 1 : LAYER_CELLS); i++)
                used[chunk->layers[y]->blocks.at[i >> CHUNK_BITS][i & CHUNK_MASK]] = true;
    }
    for (uint32_t block = 1; block < names_count(&grid->blocks); block++)
        if (used[block])
            VEC_PUSH(keys, (PmapKey){(CellValue)block, names_text(&grid->blocks, block), ""});
    free(used);
    VEC_SORT(keys, compare_keys);
    uint32_t taken = 0, spares = 0;
    VEC_EACH (key, keys)
        choose_letters(key, &taken, &spares);
}

static const char *letters_of(const PmapKeys *keys, CellValue block) {
    VEC_EACH (key, keys)
        if (key->block == block)
            return key->letters;
    return ".";
}

static CellValue block_at(const Map *map, int32_t x, int32_t y, int32_t z) {
    return grid_get(map->grid, PLANE_BLOCK, int3(x, y, z));
}

static bool is_like_next(const Map *map, int32_t x, int32_t z) {
    for (int32_t y = 0; y < map->size.y; y++)
        if (block_at(map, x, y, z) != block_at(map, x + 1, y, z))
            return false;
    return x + 1 < map->size.x;
}

static void write_column(const Map *map, const PmapKeys *keys, int32_t x, int32_t z, Buffer *out) {
    for (int32_t y = 0, top = 0; y < map->size.y; y = top) {
        CellValue block = block_at(map, x, y, z);
        while (top < map->size.y && block_at(map, x, top, z) == block)
            top++;
        if (block || !y || top < map->size.y)
            buffer_print(out, "%s%d", letters_of(keys, block), top - y);
    }
}

void pmap_write_row(const Map *map, const PmapKeys *keys, int32_t z, Buffer *out) {
    buffer_print(out, "row %d", z);
    for (int32_t x = 0, last = 0; x < map->size.x; x = ++last) {
        while (is_like_next(map, last, z))
            last++;
        VEC_PUSH(out, ' ');
        if (last > x)
            buffer_print(out, "%d", last - x + 1);
        write_column(map, keys, x, z, out);
    }
    VEC_PUSH(out, '\n');
}
