// ui/keys.h: the keys, buttons and movements that the game and its widgets know, whatever reports
// them.
#pragma once
#include "base/buttons.h"

// What a button means to a widget. These cannot be rebound.
typedef enum {
    KEY_NONE,
    KEY_ESCAPE,
    KEY_ENTER,
    KEY_TAB,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_UNDO,
    KEY_SELECT_ALL,
    KEY_COUNT
} KeyName;

typedef struct {
    KeyName name;
    bool shift, control;
} KeyPress;

KeyPress button_meaning(Button button, bool shift, bool control);

typedef struct {
    enum {
        INPUT_PRESS,
        INPUT_RELEASE, // of a mouse button
        INPUT_TEXT,
        INPUT_POINT, // the pointer has moved
        INPUT_TURN,  // the captured mouse has
        INPUT_CLOSE,
    } kind;
    Button button;
    KeyPress key;
    bool repeated, doubled; // by holding a key, or by clicking twice
    Slice text;             // holds until the next event
    int dx, dy;
    float across, down; // where the pointer is, from 0 to 1
} InputEvent;

// The button that has just gone down, or BUTTON_NONE.
static inline Button event_button(const InputEvent *event) {
    return event->kind == INPUT_PRESS && !event->repeated ? event->button : BUTTON_NONE;
}
