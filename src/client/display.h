// client/display.h: a window with all that it takes to show a world and its menus, as the player
// likes them.
#pragma once
#include "client/ears.h"
#include "client/portraits.h"
#include "client/settings.h"
#include "client/view.h"
#include "client/window.h"
#include "render/renderer.h"
#include "ui/widgets.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

typedef struct {
    Window *window;
    Renderer *renderer;
    Canvas *canvas;
    Ui ui;
    const Content *content;  // NULL outside a game
    Portraits portraits;     // of that
    Ears *ears;              // NULL while it has no content, or if it only takes pictures
    Preferences preferences; // the usual ones, until the caller sets others
    bool silent;
    FrameCounts counts; // of the last frame
} Display;

Display *display_open(const Content *content, WindowSetup setup, Error *error);
void display_close(Display *display);
// Changes to the pictures and sounds of other content. With NULL, it lets go of what it had.
void display_use(Display *display, const Content *content);
// The part of that which another world with the same content needs.
void display_leave_world(Display *display);

// As window_poll, but by way of the keyboard on the screen.
bool display_poll(Display *display, InputEvent *event);
void display_toggle_fullscreen(Display *display);
// The action whose button the event presses, or ACTION_NONE.
Action display_action(const Display *display, const InputEvent *event);
bool display_holds(const Display *display, Action action);
// What to tell the player to press, on the keyboard or the gamepad, whichever they last used.
ButtonLabel display_key(const Display *display, Action action);
// The same for all four ways of walking.
ButtonLabel display_walking_keys(const Display *display);
// The same for crafting, which is reached through the inventory if it has no button of its own.
ButtonLabel display_crafting_key(const Display *display);

// A first-person camera that fills the window.
Camera display_camera(const Display *display, Vec3 eye, double yaw, double pitch);
// Starts a frame of widgets, and returns the window's size in their units.
Rect display_begin(Display *display);
// Draws the view's scene, or with NULL the dark of space, with the widgets over it, and shows it.
void display_present(Display *display, const View *view);
// `connection` is NULL in the menus.
void display_listen(Display *display, Connection *connection, const Camera *camera);
void display_cue(Display *display, const char *sound);
