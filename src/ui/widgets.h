// ui/widgets.h: what every screen is made of. Each call draws one widget, and answers the mouse,
// the keys and the gamepad for it. Those that hold a value return whether they changed it.
#pragma once
#include "ui/text_field.h"
#include "ui/ui.h"

#define ROW_HEIGHT 38.0F
#define ROW_GAP 8.0F
#define PANEL_PADDING 24.0F
#define PANEL_TITLE_HEIGHT 50.0F

// Returns the room inside it. `title` may be NULL.
Rect ui_panel(Ui *ui, Rect rect, const char *title);
// One line, midway down the rectangle, and cut short if it is too long.
void ui_label(Ui *ui, Rect rect, const char *text, TextStyle style);
// As many lines as fit.
void ui_paragraph(Ui *ui, Rect rect, const char *text, TextStyle style);
// One line on a dark plate of its own size, which can be read against any wall.
void ui_plate(Ui *ui, float x, float y, const char *text, TextStyle style);
// Names what is in `about`, from just above it.
void ui_tooltip(Ui *ui, Rect about, const char *text);

typedef struct {
    const char *label;
    const char *note; // small print on the right, or NULL; with one, the label is on the left
    bool disabled;    // it can have the focus, and does nothing
    bool lit;         // such as the tab that is shown
    bool faded;       // it looks disabled, and works
    float indent;     // room on the left, for the caller to draw a picture in
} ButtonLook;

bool ui_button_as(Ui *ui, Rect rect, ButtonLook look);
bool ui_button(Ui *ui, Rect rect, const char *label);
bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *on);

typedef struct {
    double low, high, step;
} SliderRange;

bool ui_slider(Ui *ui, Rect rect, SliderRange range, double *value);
// `choices` ends with NULL.
bool ui_choice(Ui *ui, Rect rect, const char *const *choices, size_t *chosen);
// Returns whether Enter was pressed in it. `hint` shows while it is empty.
bool ui_text_field(Ui *ui, Rect rect, TextField *field, const char *hint);
// `share` is from 0 to 1.
void ui_progress(Ui *ui, Rect rect, double share);
void ui_meter(Ui *ui, Rect rect, double share, Pixel color);

// The rows of a list that are in view.
typedef struct {
    size_t first, end;
    Rect top; // of the first
    float step;
} ListRows;

// Scrolls by whole rows, which the caller then fills with any widgets. `first` is its state.
ListRows ui_list(Ui *ui, Rect rect, size_t count, float row_height, size_t *first);
Rect list_row(ListRows rows, size_t index);

typedef struct {
    const Content *content; // or NULL if it is empty
    uint16_t cell;          // of that content's sprite cells
    int amount;
    const char *caption; // in its corner, or NULL
    bool lit, faded;
} SlotLook;

// Only draws: with a zero Touch, it is a picture that takes no input.
void ui_slot(Ui *ui, Rect rect, SlotLook look, Touch touch);
// What is in a slot, without the slot.
void ui_slot_contents(Ui *ui, Rect rect, SlotLook look);
