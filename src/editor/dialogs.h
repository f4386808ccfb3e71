// editor/dialogs.h: panels over the map that wait for an answer. They draw frames of their own, so
// they are opened between the editor's.
#pragma once
#include "editor/editor.h"

#define ANSWERS(...) ((const char *const[]){__VA_ARGS__, NULL})

// One frame of any dialog. The first returns the room inside it.
Rect dialog_begin(Editor *editor, const char *title, float width, float height);
void dialog_end(Editor *editor);
// A row at the bottom of the room, whose labels end with NULL. Enter is the first, and Escape or
// closing the window is the last. Returns which was chosen, or -1.
int dialog_buttons(Editor *editor, Rect *room, const char *const *labels);

int dialog_ask(Editor *editor, const char *title, const char *const *labels, const char *format,
               ...) PRINTF_LIKE(4, 5);
void dialog_tell(Editor *editor, const char *title, const char *text);
// The caller frees what these return, which is NULL if they were cancelled.
char *dialog_name(Editor *editor, const char *title, const char *help, const char *suggestion);
char *dialog_browse(Editor *editor);
typedef struct {
    Int3 size;
    NameId block, world; // both are 0 for an empty station
} NewMap;
// Returns false if it was cancelled.
bool dialog_new_map(Editor *editor, NewMap *wanted);
// Lists the colours of PNG layers, and asks what each is. Returns an import table as text.
char *dialog_colors(Editor *editor, const Strings *files);
