// client/save_browser.h: the player's saved games, to pick one from.
#pragma once
#include "ui/widgets.h"

typedef struct {
    char *path;
    int64_t written; // in seconds since 1970
} ListedSave;

// All zeros is ready to be opened.
typedef struct {
    VEC(ListedSave) saves; // the one that was played last comes first
    size_t scrolled;
} SaveBrowser;

void save_browser_open(SaveBrowser *browser);
void save_browser_free(SaveBrowser *browser);
// Returns the path that was chosen, which the caller frees; or NULL.
char *save_browser_run(SaveBrowser *browser, Ui *ui, Rect room);
