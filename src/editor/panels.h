// editor/panels.h: the bars and panels around the map, and the controls that they share.
#pragma once
#include "editor/editor.h"

#define PANEL_GAP 4.0F
#define PANEL_ROW 26.0F
#define COLOR_BAR ((Pixel){17, 24, 38, 255})

// Each cuts its room off `rest`.
void toolbar_run(Editor *editor, Rect *rest);
void status_bar_run(Editor *editor, Rect *rest);
void palette_run(Editor *editor, Rect *rest);
void sidebar_run(Editor *editor, Rect *rest);
// These fill the room.
void inspector_run(Editor *editor, Rect room);
void mission_tab_run(Editor *editor, Rect room);
void cave_settings_run(Editor *editor, Rect room);

// The palette is listed again for the next frame.
void palette_refresh(Palette *palette);
void palette_free(Palette *palette);
void sidebar_free(Sidebar *sidebar);
void sidebar_visit_flaw(Editor *editor, size_t index);

// Fills it, and returns the room inside its margin.
Rect panel_back(Editor *editor, Rect rect);
// Its help is a tooltip.
bool panel_button(Editor *editor, Rect rect, SmallLook look);
// A label between two buttons. Returns -1, 0 or 1.
int panel_stepper(Editor *editor, Rect rect, const char *label, const char *help);
Icon panel_icon(const Content *content, NameKind kind, NameId id);
// An empty one is a diamond.
void panel_draw_icon(Editor *editor, Rect rect, Icon icon);
// A row with an icon unless that is empty, a label, and a note on the right.
bool panel_row(Editor *editor, Rect rect, Icon icon, const char *label, const char *note, bool lit);
// It has the keyboard from a click on it. Returns whether Enter was pressed, which gives that back.
bool panel_field(Editor *editor, Rect rect, TextField *field, const char *hint);
// Whether the field's text differs from `seen`, which it then becomes.
bool panel_field_changed(TextField *field, Buffer *seen);
// As ui_list, but the wheel turns it only from over it.
ListRows panel_list(Editor *editor, Rect rect, size_t count, float row_height, size_t *first);
void panel_text(Editor *editor, Rect rect, Pixel color, const char *format, ...) PRINTF_LIKE(4, 5);
// The nth of `count` equal parts of a row.
Rect panel_part(Rect row, int index, int count);
// Last of all.
void panel_draw_tip(Editor *editor);
