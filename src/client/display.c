#include "client/display.h"

Display *display_open(const Content *content, WindowSetup setup, Error *error) {
    Display *display = NEW(Display);
    if ((display->canvas = canvas_create(error)) && (display->window = window_open(setup, error)) &&
        (display->renderer = renderer_create(content, error)))
        return display;
    display_close(display);
    return NULL;
}

void display_close(Display *display) {
    if (!display)
        return;
    renderer_destroy(display->renderer);
    window_close(display->window);
    canvas_destroy(display->canvas);
    free(display);
}

Camera display_camera(const Display *display, Vec3 eye, double yaw, double pitch) {
    Camera camera = {.eye = eye, .yaw = yaw, .pitch = pitch, .fov = VIEW_FOV, .range = VIEW_RANGE};
    window_size(display->window, &camera.width, &camera.height);
    return camera;
}

void display_present(Display *display, const View *view) {
    display->counts =
        renderer_draw(display->renderer, &view->scene, canvas_overlay(display->canvas));
    window_present(display->window);
}
