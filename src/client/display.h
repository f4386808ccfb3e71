// client/display.h: a window with all that it takes to draw a world in it.
#pragma once
#include "client/view.h"
#include "client/window.h"
#include "render/renderer.h"
#include "ui/canvas.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

typedef struct {
    Window *window;
    Renderer *renderer;
    Canvas *canvas;
    FrameCounts counts; // of the last frame
} Display;

Display *display_open(const Content *content, WindowSetup setup, Error *error);
void display_close(Display *display);
// A first-person camera that fills the window.
Camera display_camera(const Display *display, Vec3 eye, double yaw, double pitch);
// Draws the view's scene with the canvas over it, and shows it.
void display_present(Display *display, const View *view);
