// editor/cursors.h: all that the editor draws into and over the map: cursors, the selection, the
// grid, areas, links and markers.
#pragma once
#include "editor/editor.h"

// After editor_begin, and before the panels.
void cursors_draw(Editor *editor);
// The same name always has the same one.
Pixel area_color(const char *name);
