// editor/studio_dialog.h: a question that must be answered before anything else is done.
#pragma once
#include "ui/widgets.h"

enum { DIALOG_OPEN = -1, DIALOG_CANCELLED = -2 };

typedef struct {
    const char *title;
    const char *answers[3]; // besides Cancel, ending with NULL; Enter gives the first
    bool asks_name;
    Error text, complaint;
} StudioDialog;

// Keeps this frame's input from what is drawn under it, and returns that for studio_dialog.
Ui studio_dialog_mute(Ui *ui);
// Returns the number of the answer, or one of the above.
int studio_dialog(Ui *ui, const Ui *input, const StudioDialog *dialog, TextField *name);
