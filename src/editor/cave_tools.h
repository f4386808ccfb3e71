// editor/cave_tools.h: what the left button does with the tools for caves, currents and paths.
#pragma once
#include "editor/editor.h"

enum { CAVE_RADIUS_LIMIT = 24 };

CaveSettings cave_tools_usual(void);
// Whether the tool is one of these, and works with that kind of brush.
bool cave_tools_take(EditorTool tool, BrushKind kind);
void cave_tools_press(Editor *editor);
// For each frame of a stroke.
void cave_tools_follow(Editor *editor, bool released);
void cave_tools_draw(const Editor *editor);

// The one selected thing if it is a point of a line, which then is the line that is worked on; or
// 0.
ThingId cave_tools_point(Editor *editor);
// Adds a point to that line, where the editor looks from and looking the same way.
void cave_tools_add_camera(Editor *editor);
