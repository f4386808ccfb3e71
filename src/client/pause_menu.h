// client/pause_menu.h: the panels that stop play.
#pragma once
#include "ui/widgets.h"

typedef enum {
    PAUSE_STAY,
    PAUSE_RESUME,
    PAUSE_SETTINGS,
    PAUSE_LEAVE,
    PAUSE_QUIT,
    PAUSE_GUIDE,
    PAUSE_SHIFT,
    PAUSE_STAFF
} PauseChoice;

// `note` goes under the title.
PauseChoice pause_menu_run(Ui *ui, const char *note);
// For a game that cannot go on, and says why.
PauseChoice ended_menu_run(Ui *ui, const char *trouble);
