// editor/target.h: what the pointer is on, and where a brush would touch there.
#pragma once
#include "editor/brush.h"
#include "editor/mirror.h"
#include "editor/vantage.h"

typedef struct {
    bool valid;
    bool from_above;
    bool on_pane;
    Ray ray;
    Vec3 point;
    Int3 block, front; // the cell that is met, and the one before it; from above, both are one
    Face face;         // of the first
    ThingId thing;     // or 0
} Target;

Target target_find(const Mirror *mirror, const Vantage *vantage, Ray ray);
// With `existing`, a brush of blocks touches the block that is there instead of the cell before it.
Dab target_dab(const Target *target, const Grid *grid, BrushKind kind, bool existing);
// Where a stroke that began with that target and dab has got to, in the plane that it began in.
bool target_follow(const Target *start, Dab first, BrushKind kind, Ray ray, Dab *dab);
// The cell that someone would stand in there.
Int3 target_floor(const Target *target, const Grid *grid);
// Whether the cell is seen from above: it is not over the level, and no block is between them.
bool target_uncovered(const Grid *grid, Int3 cell, int32_t level);
// On the wall behind it. `look` may be NULL.
bool look_hangs(const Look *look);
// What hangs on a wall turns its back to the nearest. Anything else keeps the brush's yaw.
double target_yaw(const Target *target, const Grid *grid, const Brush *brush, Int3 cell);
// The box by which a thing is pointed at.
Box target_box(const Mirror *mirror, EntityRef entity);
