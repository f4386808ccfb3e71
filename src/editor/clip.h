// editor/clip.h: pieces of a sketch, for moving, the clipboard and prefabs. A clip is a map.
#pragma once
#include "editor/sketch.h"

typedef enum { TURN_NONE, TURN_CLOCKWISE, TURN_MIRROR } Turn; // a mirror swaps east and west

// Those things, which must be within the cells; and with `blocks`, all else that is there.
Map *clip_copy(const Sketch *sketch, Cells cells, bool blocks, const ThingIds *things);
// Removes what clip_copy would take.
void clip_clear(Sketch *sketch, Cells cells, bool blocks, const ThingIds *things);
// Destroys the clip, and returns another.
Map *clip_turn(Map *clip, Turn turn);
// It takes the place of all that is in its box, unless it has nothing but things. Appends those to
// `added`, unless that is NULL.
void clip_paste(Sketch *sketch, const Map *clip, Int3 origin, ThingIds *added);

// Where a thing is once the cells, with all in them, are turned and have `origin` as their first.
// Its overrides are a new reference.
Placement clip_carry(const Content *content, Placement placed, Cells cells, Turn turn, Int3 origin);

static inline Cells clip_cells(const Map *clip, Int3 origin) {
    return (Cells){origin, int3_add(origin, int3_sub(clip->size, int3(1, 1, 1)))};
}
