// ui/text_field.h: one line of text being typed, with a cursor, selection, undo and history.
#pragma once
#include "ui/canvas.h"
#include "ui/keys.h"

typedef struct TextField TextField;

// It holds at most `limit` characters.
TextField *text_field_create(int limit);
void text_field_destroy(TextField *field);

void text_field_type(TextField *field, Slice text);
// Replaces all that it holds.
void text_field_set(TextField *field, const char *text);
void text_field_press(TextField *field, KeyPress key);
// The text holds until the field is next used.
Slice text_field_text(TextField *field);
// The same as it is drawn, which is as dots once it is concealed.
Slice text_field_shown(TextField *field);
void text_field_conceal(TextField *field);
// Empties it, and keeps what it held for the up and down keys.
void text_field_submit(TextField *field);
void text_field_draw(TextField *field, Canvas *canvas, Rect rect, Font font);
