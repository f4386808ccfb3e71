#include "client/display.h"

#include <stdio.h>

Display *display_open(const Content *content, WindowSetup setup, Error *error) {
    Display *display = NEW(Display);
    display->preferences = preferences_usual();
    display->silent = setup.kind == WINDOW_OFFSCREEN;
    if ((display->canvas = canvas_create(error)) && (display->window = window_open(setup, error)) &&
        (display->renderer = renderer_create(error))) {
        display->ui.canvas = display->canvas;
        display_use(display, content);
        return display;
    }
    display_close(display);
    return NULL;
}

void display_close(Display *display) {
    if (!display)
        return;
    preferences_save(&display->preferences);
    display_use(display, NULL);
    renderer_destroy(display->renderer);
    window_close(display->window);
    ui_free(&display->ui);
    canvas_destroy(display->canvas);
    free(display);
}

void display_leave_world(Display *display) {
    portraits_free(&display->portraits);
    if (display->ears)
        ears_destroy(display->ears);
    display->ears = display->content && !display->silent ? ears_create(display->content) : NULL;
}

void display_use(Display *display, const Content *content) {
    display->content = content;
    display_leave_world(display);
    if (content)
        renderer_load_sprites(display->renderer, content);
}

bool display_poll(Display *display, InputEvent *event) {
    while (window_poll(display->window, event))
        if (keypad_filter(&display->ui.keypad, event))
            return true;
    return false;
}

void display_toggle_fullscreen(Display *display) {
    display->preferences.settings.full_screen ^= true;
    display->preferences.changed = true;
}

Action display_action(const Display *display, const InputEvent *event) {
    return bindings_action(&display->preferences.bindings, event_button(event));
}

bool display_holds(const Display *display, Action action) {
    for (BindingKind kind = 0; kind < BINDING_COUNT; kind++)
        if (window_holds(display->window, display->preferences.bindings.buttons[kind][action]))
            return true;
    return false;
}

static bool is_in_pause_menu(Action action) {
    return action == ACTION_GUIDE || action == ACTION_SHIFT || action == ACTION_CHAT ||
           action == ACTION_RADIO || action == ACTION_STAFF;
}

ButtonLabel display_key(const Display *display, Action action) {
    const Bindings *bindings = &display->preferences.bindings;
    Button button =
        window_uses_pad(display->window) ? bindings->buttons[BINDING_PAD][action] : BUTTON_NONE;
    if (!button && window_uses_pad(display->window) && is_in_pause_menu(action))
        return (ButtonLabel){"Start menu"};
    for (BindingKind kind = 0; !button && kind < BINDING_COUNT; kind++)
        button = bindings->buttons[kind][action];
    return window_button_label(button);
}

ButtonLabel display_walking_keys(const Display *display) {
    ButtonLabel label = {"Left stick"};
    if (!window_uses_pad(display->window))
        snprintf(label.text, sizeof label.text, "%.5s %.5s %.5s %.5s",
                 display_key(display, ACTION_FORWARD).text, display_key(display, ACTION_LEFT).text,
                 display_key(display, ACTION_BACK).text, display_key(display, ACTION_RIGHT).text);
    return label;
}

ButtonLabel display_crafting_key(const Display *display) {
    BindingKind kind = window_uses_pad(display->window) ? BINDING_PAD : BINDING_KEY;
    return display_key(display, display->preferences.bindings.buttons[kind][ACTION_CRAFTING]
                                    ? ACTION_CRAFTING
                                    : ACTION_INVENTORY);
}

Camera display_camera(const Display *display, Vec3 eye, double yaw, double pitch) {
    const Settings *settings = &display->preferences.settings;
    Camera camera = {.eye = eye,
                     .yaw = yaw,
                     .pitch = pitch,
                     .fov = settings->field_of_view,
                     .range = settings->range,
                     .shadows = settings->shadows};
    window_size(display->window, &camera.width, &camera.height);
    return camera;
}

Rect display_begin(Display *display) {
    int width = 0, height = 0;
    window_size(display->window, &width, &height);
    ui_begin(&display->ui, canvas_begin(display->canvas, width, height));
    return display->ui.screen;
}

void display_present(Display *display, const View *view) {
    ui_end(&display->ui);
    if (display->ui.clicked)
        display_cue(display, "ui/click");
    renderer_set_scale(display->renderer, display->preferences.settings.render_scale / 100.0);
    Scene empty;
    if (!view)
        empty = (Scene){.camera = display_camera(display, vec3(0, 0, 0), 0, 0)};
    display->counts = renderer_draw(display->renderer, view ? &view->scene : &empty,
                                    canvas_overlay(display->canvas));
    window_present(display->window);
    window_set_fullscreen(display->window, display->preferences.settings.full_screen);
}

void display_listen(Display *display, Connection *connection, const Camera *camera) {
    const Settings *settings = &display->preferences.settings;
    if (display->ears)
        ears_update(display->ears, connection, camera,
                    (Volumes){settings->volume / 100.0, settings->music_volume / 100.0});
}

void display_cue(Display *display, const char *sound) {
    if (display->ears)
        ears_cue(display->ears, sound);
}
