// client/ghost.h: the see-through likeness of a piece that is not yet built.
#pragma once
#include "client/view.h"

// After view_build. One that cannot be built has broken edges, besides its colour.
void ghost_add(View *view, const ShapeKind *shape, const Place *place, bool possible);
