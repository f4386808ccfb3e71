// editor/studio_browser.h: the list of all definitions, by folder or by a search.
#pragma once
#include "editor/studio_files.h"
#include "ui/widgets.h"

typedef struct {
    const DefinitionFolder *folder;
    char *name;
    const char *note; // whose it is, or what is the matter with it
    Pixel color;
    uint16_t picture;
    bool own; // it has been changed, or is in a pack of the user's
} StudioEntry;

// All zeros but `search` and `folder` is ready for use.
typedef struct {
    TextField *search;
    const DefinitionFolder *folder;
    bool more_folders;
    VEC(StudioEntry) entries; // the user's own first
    VEC(const StudioEntry *) found;
    size_t first;
} StudioBrowser;

// After every change to the files.
void studio_browser_list(StudioBrowser *browser, const StudioFiles *files);
void studio_browser_free(StudioBrowser *browser);
// Returns the one that was chosen, or NULL. `open` may be NULL.
const StudioEntry *studio_browser(StudioBrowser *browser, Ui *ui, Rect rect, const Content *content,
                                  const StudioFile *open);
