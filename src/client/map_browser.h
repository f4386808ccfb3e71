// client/map_browser.h: picks a .dmm or a .pmap from the folders.
#pragma once
#include "ui/widgets.h"

typedef struct {
    char *folder;
    Strings entries; // folders end with a slash, and come first
    size_t scrolled;
    TextField *typed;
    Error trouble;
} MapBrowser;

// Lists the folder that it was last in, or else the current one.
void map_browser_open(MapBrowser *browser);
void map_browser_free(MapBrowser *browser);
// Fills that room. Returns the path of a map that has been chosen, for the caller to free; or NULL.
char *map_browser_run(MapBrowser *browser, Ui *ui, Rect room);
