// store/pmap_words.h: what the reader and the writer of .pmap share, for this folder only.
#pragma once
#include "store/map.h"

enum { PMAP_VERSION = 1 };

// Something that a column says about one of its cells. It is told from where it is seen, so that
// the two rooms beside one wall keep their paint on different lines.
typedef struct {
    const char *word;
    Plane plane;
    Int3 offset; // from that cell to the one whose plane holds the value
} PmapDetail;

// The writer uses the first for each plane but the blocks and what is taken; the rest are there for
// people.
enum { PMAP_WRITTEN_DETAILS = PLANE_COUNT - 2, PMAP_DETAILS = PMAP_WRITTEN_DETAILS + AXIS_COUNT };
extern const PmapDetail pmap_details[PMAP_DETAILS];

// The cells that a plane covers. Panes also close the far sides of the map.
Cells pmap_plane_cells(const Map *map, Plane plane);

// What rows call a block.
typedef struct {
    CellValue block;
    const char *name;
    char letters[8];
} PmapKey;
typedef VEC(PmapKey) PmapKeys;

// One for each block that the map has, in the order of their names.
void pmap_choose_keys(const Map *map, PmapKeys *keys);
void pmap_write_row(const Map *map, const PmapKeys *keys, int32_t z, Buffer *out);

// A name with one of these in it is written in quotes.
static inline bool pmap_ends_word(char byte) {
    return (unsigned char)byte <= ' ' || byte == ';' || byte == '*' || byte == '"' || byte == '#' ||
           byte == '{';
}
