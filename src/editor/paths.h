// editor/paths.h: the named lines of a sketch, which creatures patrol and cameras follow.
#pragma once
#include "editor/sketch.h"
#include "rules/lines/lines.h"

typedef struct {
    size_t count;
    ThingId points[LINE_POINT_LIMIT];
    MapLine line; // where they are
} SketchPath;

// The name of the line that a thing is a point of, which is empty for any other.
Text path_name(const Sketch *sketch, ThingId thing);
// Its points in order, as the game would find them.
SketchPath path_find(const Sketch *sketch, const char *name);
// Adds a point before the one at `index`, or after the last. Returns 0 if it cannot.
ThingId path_insert(Sketch *sketch, const char *name, size_t index, Place place, Error *error);
// Changes a point's turn with that of the one before it, or after it.
void path_swap(Sketch *sketch, ThingId point, bool later);
// The line that a thing follows. Returns false if it is not one that can.
bool path_followed(const Sketch *sketch, ThingId thing, Text *name);
bool path_assign(Sketch *sketch, ThingId thing, const char *name, Error *error);
