// client/pause_menu.h: the panels that stop play.
#pragma once
#include "client/display.h"

typedef struct {
    enum { PAUSE_STAY, PAUSE_RESUME, PAUSE_SETTINGS, PAUSE_LEAVE, PAUSE_QUIT, PAUSE_ACT } kind;
    Action action; // for PAUSE_ACT: play goes on as if its key were pressed
} PauseChoice;

// `note` goes under the title.
PauseChoice pause_menu_run(Display *display, const char *note);
// For a game that cannot go on, and says why.
PauseChoice ended_menu_run(Ui *ui, const char *trouble);
