// client/joining/menu_parts.h: the parts that the panels of the menu and of joining share.
#pragma once
#include "base/digest.h"
#include "ui/widgets.h"

typedef enum { FOOT_NOTHING, FOOT_ON, FOOT_BACK } FootChoice;

// The buttons at the bottom of that room. `on` may be NULL, and Escape does what `back` does.
FootChoice menu_foot(Ui *ui, Rect room, const char *on, const char *back);
// Cuts a row off the top, and returns what its label leaves of that.
Rect menu_row(Ui *ui, Rect *room, const char *label);
// Cuts its room off the top.
void menu_fingerprint(Ui *ui, Rect *room, const char *label, const Fingerprint *fingerprint);
