// world/lights.h: coloured light in the cells of a grid.
// Each channel of a cell is the brightest that any lamp gives it: the lamp's level, less the
// length of the shortest path through cells that are neither opaque nor shaded.
#pragma once
#include "world/grid.h"

enum { LIGHT_MAX = 15, LIGHT_REACH = LIGHT_MAX - 1 };

// Four bits each of red, green, blue and sky, from the lowest.
typedef uint16_t Rgbs;
enum { RGBS_SKY = 12 };

static inline Rgbs rgbs_of(Int3 color) {
    return (Rgbs)(color.x | color.y << 4 | color.z << 8);
}

static inline Int3 rgbs_color(Rgbs light) {
    return int3(light & LIGHT_MAX, light >> 4 & LIGHT_MAX, light >> 8 & LIGHT_MAX);
}

typedef struct {
    Int3 cell;
    Rgbs color;
    bool queued;
} Lamp;

typedef struct {
    Values *layers[CHUNK_SIDE];             // of Rgbs; NULL is dark
    uint32_t shade[CHUNK_SIDE][CHUNK_SIDE]; // bit x of [y][z]
    VEC(Lamp) lamps;
    Cells stale; // what lamps and shades that have gone from this chunk may have left wrong
} LightChunk;

typedef struct {
    Grid *grid;
    Table chunks;
    Table lamp_counts, shade_counts; // several things may share a cell
    VEC(LightChunk *) stale;
    VEC(Lamp) added, removed;
    VEC(Lamp *) queue;
    Land *land;         // the one that all this was worked out for
    Table roofs, skies; // what world/skylight.h remembers
    bool watched;
    VEC(Cells) changes; // where light or shade changed, if watched; the watcher empties it
} Lights;

Lights *lights_create(Grid *grid);
void lights_destroy(Lights *lights);

// These four take effect in lights_update, as do changes to the grid.
void lights_add_lamp(Lights *lights, Int3 cell, Rgbs color);
void lights_remove_lamp(Lights *lights, Int3 cell, Rgbs color);
// A shade stops light and sight in a cell without being a block: a shut door.
void lights_add_shade(Lights *lights, Int3 cell);
void lights_remove_shade(Lights *lights, Int3 cell);
void lights_update(Lights *lights);
// Frees the chunks that have gone dark, and forgets the sky's light outside these chunks.
void lights_trim(Lights *lights, Cells kept);

static inline const LightChunk *lights_chunk(const Lights *lights, Int3 at) {
    return table_pointer(&lights->chunks, int3_key(at));
}

// With the sky's light, for which it may load the land around.
Rgbs lights_at(const Lights *lights, Int3 cell);
// Without, so that it loads nothing.
Rgbs lights_of_lamps(const Lights *lights, Int3 cell);
bool lights_shaded(const Lights *lights, Int3 cell);

enum { FLOOD_CENTRE = 15, FLOOD_BITS = 4 };

// The length of the path from one cell to each cell around it, or LIGHT_MAX beyond reach.
typedef struct {
    Int3 centre;
    int32_t reach;
    int low, high; // the layers that it got to
    // Bit b of each length is bit x of [y][b][z], with the centre at FLOOD_CENTRE each way.
    uint32_t bits[CHUNK_SIDE][FLOOD_BITS][CHUNK_SIDE];
} Flood;

void lights_flood(const Lights *lights, Int3 centre, int32_t reach, Flood *flood);
int flood_distance(const Flood *flood, Int3 cell);
