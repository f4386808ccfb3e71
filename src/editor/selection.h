// editor/selection.h: what has been selected in a sketch: some things, or a box with all in it.
#pragma once
#include "editor/clip.h"

// All zeros is an empty one.
typedef struct {
    ThingIds things;
    bool boxed;
    Cells box;
    uint64_t version; // goes up with every change
} Selection;

void selection_clear(Selection *selection);
// Adds it, or takes it out if it is there. The box goes.
void selection_toggle(Selection *selection, ThingId thing);
bool selection_has(const Selection *selection, ThingId thing);
void selection_box(Selection *selection, const Sketch *sketch, Cells cells);
// After an undo, say: forgets the things that are gone.
void selection_refresh(Selection *selection, const Sketch *sketch);
// The box, or the one around the things. It is empty if nothing is selected.
Cells selection_cells(const Selection *selection, const Sketch *sketch);

// NULL if nothing is selected.
Map *selection_copy(const Selection *selection, const Sketch *sketch);
void selection_delete(Selection *selection, Sketch *sketch);
// Turns it about its middle, and moves it. It fails, changing nothing, past the limits of a map.
bool selection_move(Selection *selection, Sketch *sketch, Turn turn, Int3 by, Error *error);
// Pastes a clip, which is then what is selected. It fails in the same way.
bool selection_paste(Selection *selection, Sketch *sketch, const Map *clip, Int3 origin,
                     Error *error);
