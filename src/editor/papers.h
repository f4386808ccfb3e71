// editor/papers.h: the editor's files: the map, its autosave, the clipboard and prefabs. What goes
// wrong is shown in the window, and no file is written over without asking.
#pragma once
#include "editor/editor.h"
#include "import/import.h"

// Opens a map, in place of one that has been let go of. A .pmap that is not there yet is a new map,
// as is no file at all. It offers any autosave that a crash has left.
bool papers_open(Editor *editor, ImportRequest request, Error *error);
// Asks about unsaved work. Returns false if the user would rather go on with it.
bool papers_let_go(Editor *editor);
// Lets the clerk work.
void papers_update(Editor *editor, double now);
// At once, if there is unsaved work: for before the clerk gets no more turns.
void papers_autosave(Editor *editor);
// Leaves an autosave behind if there is unsaved work.
void papers_close(Editor *editor);
const char *papers_title(const Papers *papers);

void papers_new(Editor *editor);
void papers_browse(Editor *editor);
// Opens or imports the files that were dropped on the window.
void papers_take_dropped(Editor *editor);
void papers_save(Editor *editor);
void papers_save_as(Editor *editor);

bool papers_copy(Editor *editor);
void papers_paste(Editor *editor);
void papers_keep_prefab(Editor *editor);
void papers_list_prefabs(Strings *names);
Map *papers_read_prefab(const Editor *editor, const char *name, Error *error);
