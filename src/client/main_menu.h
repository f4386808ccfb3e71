// client/main_menu.h: the menu over a view of the station, and the games that are started from it.
#pragma once
#include "client/display.h"
#include "console/options.h"

// Runs until the player quits. Of the options, it heeds the packs, key, name and frames. Whatever
// goes wrong with a game is shown in the window; it fails only if it has no content to show.
bool main_menu_run(const Options *options, Display *display, Error *error);
