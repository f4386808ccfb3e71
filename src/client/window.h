// client/window.h: the window, its OpenGL context and its input. The only user of SDL.
#pragma once
#include "base/bytes.h"
#include "base/error.h"
#include "ui/keys.h"

typedef struct Window Window;

typedef enum {
    WINDOW_SHOWN,     // fails without a display
    WINDOW_FITTED,    // the same, with its size changed to suit a small or a very fine screen
    WINDOW_OFFSCREEN, // needs none
    WINDOW_EITHER,
} WindowKind;

typedef struct {
    WindowKind kind;
    int width, height;
    bool unpaced; // draws as fast as it can, instead of keeping to the display's rate
} WindowSetup;

typedef enum { STICK_LEFT, STICK_RIGHT } Stick;

// Each from -1 to 1.
typedef struct {
    double right, up;
} StickTilt;

typedef struct {
    char text[24];
} ButtonLabel;

// No window may be open.
bool window_has_display(void);
Window *window_open(WindowSetup setup, Error *error);
void window_close(Window *window);
bool window_is_shown(const Window *window);

bool window_poll(Window *window, InputEvent *event);
bool window_holds(const Window *window, Button button);
// How often it has gone down, for whoever is not the one that polls.
uint32_t window_presses(const Window *window, Button button);
// The paths that were last dropped on it together, if any are new. The caller frees them.
Strings window_take_dropped(Window *window);
StickTilt window_stick(const Window *window, Stick stick);
// Whether the gamepad was used last.
bool window_uses_pad(const Window *window);
// What is printed on it, with the player's own keyboard layout.
ButtonLabel window_button_label(Button button);
void window_size(const Window *window, int *width, int *height);
// While it is captured, the mouse is hidden and reports how far it moves.
void window_capture_mouse(Window *window, bool captured);
void window_set_fullscreen(Window *window, bool fullscreen);
// Shows what has been drawn.
void window_present(Window *window);
