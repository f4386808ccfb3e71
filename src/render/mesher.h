// render/mesher.h: turns a chunk into lit quads. It uses no OpenGL, so any thread may run it.
#pragma once
#include "world/skylight.h"

// The sums of red, green, blue and sky over the open cells that meet at a corner, six bits each
// from the lowest, and then how many cells those are. Fewer of them make a darker corner.
typedef uint32_t Corner;
enum { CORNER_BITS = 6, CORNER_SKY = 3 * CORNER_BITS, CORNER_COUNT = 4 * CORNER_BITS };
#define CORNER_OPEN ((Corner)1 << CORNER_COUNT)
// Under the open sky, with no lamp near.
#define CORNER_OUTDOORS (4 * (CORNER_OPEN | (Corner)LIGHT_MAX << CORNER_SKY))

// For a light with no sky in it.
static inline Corner corner_of(Rgbs light) {
    return (light & 15U) | (light & 15U << 4) << 2 | (light & 15U << 8) << 4 | CORNER_OPEN;
}

// A face's two axes: X and Z when it is level, and otherwise its level axis and Y.
static inline Axis face_u(Face face) {
    return face_axis(face) == AXIS_X ? AXIS_Z : AXIS_X;
}

static inline Axis face_v(Face face) {
    return face_axis(face) == AXIS_Y ? AXIS_Z : AXIS_Y;
}

// A plant is one quad, which looks up into the plant's own cell.
enum { DRAW_LIQUID = DRAW_PLANT + 1 };

typedef struct {
    Corner corners[4]; // the low ends of u and v first; then u high; then v high; then both
    uint16_t sprite;
    uint8_t draw;          // a BlockDraw, or DRAW_LIQUID
    uint8_t tint;          // of the content's
    uint8_t face;          // a Face: which way it looks
    int8_t front[3];       // the first cell that it looks into, from the chunk's origin
    uint8_t width, height; // along u and v
} Quad;
typedef VEC(Quad) Quads;

typedef struct Mesher Mesher;

// Holds the scratch space for one thread.
// No quad crosses a multiple of `span`, which is a power of two up to CHUNK_SIDE.
Mesher *mesher_create(int span);
void mesher_destroy(Mesher *mesher);
// Replaces the quads. Blocks at height `cut` and above are left out, to show what is under them.
// On a land, the chunks around it must be loaded, and its sky light known.
void mesher_run(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads);
// The same with no corner shaded, so that more faces merge.
void mesher_run_unshaded(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads);
// The same for a chunk that hangs alone in the open air, with no corner shaded.
void mesher_run_alone(Mesher *mesher, const Content *content, const Chunk *chunk, Quads *quads);
