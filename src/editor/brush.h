// editor/brush.h: what is drawn into a sketch, and the shapes that it is drawn in.
#pragma once
#include "editor/sketch.h"

// Larger boxes would take too long, and too much memory to undo.
#define STROKE_CELL_LIMIT 16e6

typedef enum {
    BRUSH_BLOCK,
    BRUSH_THING,
    BRUSH_PAINT,
    BRUSH_PANE,
    BRUSH_CONDUIT,
    BRUSH_AREA,
    BRUSH_KIND_COUNT
} BrushKind;

typedef struct {
    BrushKind kind;
    NameId name;     // a block, an archetype, a sprite or a conduit; or one of the grid's areas
    double yaw;      // of a thing
    Json *overrides; // the same; borrowed
    bool erases;     // all of its kind, or for a conduit all of its lane
    uint32_t spared; // the categories of things that it does not erase, as bits
} Brush;

// Where a brush touches. The face matters to paint and panes.
typedef struct {
    Int3 cell;
    Face face;
} Dab;

typedef VEC(Dab) Dabs;

// Whether it is a door, which takes the place of the block that it is put in.
bool brush_cuts_doorway(const Content *content, const Brush *brush);
void brush_dab(Sketch *sketch, const Brush *brush, Dab dab);
// Appends cells that each share a face with the last, so that a wall holds air and a pipe is whole.
// With `square`, they go along one axis after another.
void brush_trace(Dab from, Int3 to, bool square, Dabs *dabs);
void brush_box(Sketch *sketch, const Brush *brush, Cells cells, Face face);
// Blocks make its floor, walls and ceiling, and empty it. Paint and panes go on its walls from
// within, and an area on its floor. Anything else goes round its edge, at the height of `level`.
void brush_room(Sketch *sketch, const Brush *brush, Cells cells, int32_t level);
// Spreads from the dab, in its plane, over all that is the same as there. Walls and doors stop it.
void brush_flood(Sketch *sketch, const Brush *brush, Dab dab);
// Draws over all within the cells that is the same as at the dab; not for things. Returns how many.
size_t brush_replace(Sketch *sketch, const Brush *brush, Dab dab, Cells cells);
// What the brush's kind has there, or 0.
NameId brush_sample(const Sketch *sketch, const Brush *brush, Dab dab);
