// client/main_menu.h: the menu over a view of the station, and the games that are started from it.
#pragma once
#include "client/display.h"
#include "console/options.h"

// Takes the display over until it is left. `closed` says whether that was by closing the window.
typedef bool (*MenuEditor)(const Options *options, Display *display, bool *closed, Error *error);
// Runs until the player quits. Of the options, it heeds the packs, key, name and frames. Whatever
// goes wrong with a game is shown in the window; it fails only if it has no content to show. It is
// handed the editor, which is in a layer above this one.
bool main_menu_run(const Options *options, Display *display, MenuEditor editor, Error *error);
