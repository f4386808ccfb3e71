// render/mesher.h: turns a chunk into lit quads. It uses no OpenGL, so any thread may run it.
#pragma once
#include "world/lights.h"

// The sums of red, green and blue over the open cells that meet at a corner, a byte each from the
// lowest, and then how many cells those are. Fewer of them make a darker corner.
typedef uint32_t Corner;
#define CORNER_OPEN ((Corner)1 << 24)

static inline Corner corner_of(Rgbs light) {
    return (light & 15U) | (light & 15U << 4) << 4 | (light & 15U << 8) << 8 | CORNER_OPEN;
}

// A face's two axes: X and Z when it is level, and otherwise its level axis and Y.
static inline Axis face_u(Face face) {
    return face_axis(face) == AXIS_X ? AXIS_Z : AXIS_X;
}

static inline Axis face_v(Face face) {
    return face_axis(face) == AXIS_Y ? AXIS_Z : AXIS_Y;
}

typedef struct {
    Corner corners[4]; // the low ends of u and v first; then u high; then v high; then both
    uint16_t sprite;
    uint8_t draw;          // a BlockDraw
    uint8_t face;          // a Face: which way it looks
    int8_t front[3];       // the first cell that it looks into, from the chunk's origin
    uint8_t width, height; // along u and v
} Quad;
typedef VEC(Quad) Quads;

typedef struct Mesher Mesher;

// Holds the scratch space for one thread.
Mesher *mesher_create(void);
void mesher_destroy(Mesher *mesher);
// Replaces the quads. Blocks at height `cut` and above are left out, to show what is under them.
void mesher_run(Mesher *mesher, const Lights *lights, Int3 at, int32_t cut, Quads *quads);
