// editor/tools.h: what the left button does on the map.
#pragma once
#include "editor/editor.h"

typedef struct {
    const char *icon, *title, *help;
    Button key;
} ToolLook;

extern const ToolLook tool_looks[TOOL_COUNT];

// The toolbar shows those for rooms, or those for caves. Some are in both.
bool tools_in_kit(EditorTool tool, bool for_caves);
bool tools_hold_shift(const Editor *editor);
void tools_choose(Editor *editor, EditorTool tool);
// Answers this frame's pointer.
void tools_run(Editor *editor);
// Ends the stroke, if there is one. What the place tool has drawn stays.
void tools_cancel(Editor *editor);

// The stroke that is being made, or else the one that a press would begin.
Stroke tools_stroke(const Editor *editor);
// What it covers, for the tools that cover a box.
Cells tools_cells(const Editor *editor, const Stroke *stroke);
// The same for those that draw a line, into the editor's dabs.
void tools_trace(Editor *editor, const Stroke *stroke);
// Where the floating clip would be put down.
Int3 tools_landing(const Editor *editor);
