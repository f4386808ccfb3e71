// ui/ui.h: the pointer and the focus that widgets share. A screen calls its widgets anew each
// frame, and they are told apart by the order of those calls.
#pragma once
#include "ui/canvas.h"
#include "ui/keypad.h"

typedef VEC(Rect) Rects;

// All zeros but the canvas is ready for use.
typedef struct {
    Canvas *canvas;
    Rect screen;
    float across, down; // the pointer, from 0 to 1
    float x, y;         // and in units
    bool pointing;      // the mouse was used last, and not the keys or a gamepad
    // What has come since the last frame.
    Buffer typed;
    KeyPress key;
    bool key_is_pad;
    Button pressed, released;
    bool doubled;

    size_t focus;
    size_t gripped;  // the widget that a mouse button went down on, plus one; or 0
    Rects widgets;   // of this frame so far
    Rect focus_rect; // as of the last frame
    // The lists that scroll, of this frame so far and of the last.
    Rects lists, last_lists;
    Keypad keypad;
    bool clicked; // something was worked in this frame, which deserves a sound
} Ui;

void ui_free(Ui *ui);
// Returns true if a frame must be drawn before the next event is fed, so that none is lost.
bool ui_feed(Ui *ui, const InputEvent *event);
void ui_begin(Ui *ui, Rect screen);
// Arrows and Tab that no widget took move the focus.
void ui_end(Ui *ui);
// For a change of screen: the first widget gets the focus, and this frame's input is forgotten.
void ui_reset(Ui *ui);
// Whether that key was pressed. Nothing else will then see it.
bool ui_take_key(Ui *ui, KeyName name);
bool ui_points_at(const Ui *ui, Rect rect);

// What is happening to one widget.
typedef struct {
    bool hovered, focused;
    bool gripped; // a mouse button went down on it, and was down until this frame at least
    bool pressed; // that was in this frame
    bool clicked; // the left button went down and came up on it
} Touch;

// Adds a widget that can have the focus.
Touch ui_touch(Ui *ui, Rect rect);

// Whether the widget that was added last has it.
static inline bool ui_last_has_focus(const Ui *ui) {
    return ui->focus + 1 == ui->widgets.count;
}

static inline Rect rect_inset(Rect rect, float across, float down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}

static inline Rect rect_centred(Rect within, float width, float height) {
    return rect_inset(within, (within.width - width) / 2, (within.height - height) / 2);
}

static inline bool rects_meet(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// These cut a strip, and a gap after it, off one side of `rest`.
Rect cut_top(Rect *rest, float height, float gap);
Rect cut_bottom(Rect *rest, float height, float gap);
Rect cut_left(Rect *rest, float width, float gap);
Rect cut_right(Rect *rest, float width, float gap);
