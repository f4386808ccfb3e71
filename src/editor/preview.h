// editor/preview.h: flies the editor's camera as the game would, until that ends or a key is
// pressed. They draw frames of their own, so they run between the editor's.
#pragma once
#include "editor/editor.h"

// Along the line that is being worked on.
void preview_line(Editor *editor);
// As the cinematic does that was chosen in the Mission tab.
void preview_scene(Editor *editor);
