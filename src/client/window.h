// client/window.h: the window, its OpenGL context and its input. The only user of SDL.
#pragma once
#include "base/bytes.h"
#include "base/error.h"
#include "ui/keys.h"

typedef struct Window Window;

typedef enum {
    WINDOW_SHOWN,     // fails without a display
    WINDOW_OFFSCREEN, // needs none
    WINDOW_EITHER,
} WindowKind;

typedef struct {
    WindowKind kind;
    int width, height;
    bool unpaced; // draws as fast as it can, instead of keeping to the display's rate
} WindowSetup;

typedef struct {
    enum { WINDOW_KEY, WINDOW_TEXT, WINDOW_MOUSE, WINDOW_CLOSE } kind;
    KeyPress key;
    bool repeated;
    Slice text; // holds until the next poll
    int dx, dy;
    float across, down; // where a click was, from 0 to 1
} WindowEvent;

// No window may be open.
bool window_has_display(void);
Window *window_open(WindowSetup setup, Error *error);
void window_close(Window *window);
bool window_is_shown(const Window *window);

bool window_poll(Window *window, WindowEvent *event);
bool window_key_held(const Window *window, KeyName key);
void window_size(const Window *window, int *width, int *height);
// While it is captured, the mouse is hidden and reports how far it moves.
void window_capture_mouse(Window *window, bool captured);
void window_toggle_fullscreen(Window *window);
// Shows what has been drawn.
void window_present(Window *window);
