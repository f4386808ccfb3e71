// ui/keys.h: the keys that the game and its widgets know, whatever reports them.
#pragma once
#include <stdbool.h>

typedef enum {
    KEY_NONE,
    // These go by where the key is, so they stay under the same fingers on every layout.
    KEY_FORWARD,
    KEY_BACK,
    KEY_STEP_LEFT,
    KEY_STEP_RIGHT,
    KEY_RUN,
    KEY_RISE,
    KEY_SINK,
    KEY_USE,
    KEY_TORCH,
    KEY_CHAT,
    KEY_QUIT,
    KEY_CONSOLE,
    KEY_DEBUG,
    KEY_FULLSCREEN,
    KEY_CLICK,
    // These also edit text.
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
