// editor/playtest.h: the screens that the editor hands its window to: the game and the studio.
#pragma once
#include "editor/editor.h"

#define PLAYTEST_KEY BUTTON_F5
#define STUDIO_KEY BUTTON_F6

// Plays a copy of the map from the cursor, on a server of its own that saves nothing.
void playtest_run(Editor *editor);
void playtest_open_studio(Editor *editor);
