// editor/landmarks.h: draws what a mission is made of, through everything: goals, lines, currents,
// and in a cave its spawn points.
#pragma once
#include "editor/editor.h"

void landmarks_draw(Editor *editor);
// Lists the map's goals and lines again, if it has changed.
void landmarks_list(Editor *editor);
