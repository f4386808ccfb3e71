#include "client/window.h"

#include "base/os.h"

#include <SDL.h>

// Shares of a full push: a stick at rest is never quite in the middle, and a trigger must not
// flutter.
#define STICK_SLACK 0.2
#define TRIGGER_DOWN 0.6
#define TRIGGER_UP 0.3
#define STICK_POINTS 0.5
// In seconds: how long a way is held before it repeats, and then between repeats.
#define REPEAT_DELAY 0.4
#define REPEAT_PERIOD 0.1
enum { FULL_HD_HEIGHT = 1080 };

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    double frame_seconds, next_frame;
    SDL_Event event;
    char *pasted;
    bool held[BUTTON_COUNT];
    uint32_t presses[BUTTON_COUNT];
    Strings dropped;
    bool dropping;           // more of them are to come
    SDL_GameController *pad; // the one that was last plugged in, or NULL
    Button way;              // of its cross, that that or the left stick points; or BUTTON_NONE
    double next_repeat;
    bool presented, uses_pad, fullscreen;
};

#define KEY_CODE(id, name) [BUTTON_##id] = SDL_SCANCODE_##id,
#define MOUSE_CODE(id, name) [MOUSE_##id] = SDL_BUTTON_##id,
#define PAD_CODE(id, name) [PAD_##id] = SDL_CONTROLLER_BUTTON_##id,
static const int codes[BUTTON_COUNT] = {KEYBOARD_BUTTONS(KEY_CODE) MOUSE_BUTTONS(MOUSE_CODE)
                                            PAD_BUTTONS(PAD_CODE)};

static Button button_between(Button first, Button last, int code) {
    for (Button button = first; button <= last; button++)
        if (codes[button] == code)
            return button;
    return BUTTON_NONE;
}

static bool is_offscreen(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
}

static bool start_video(WindowKind kind, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (kind == WINDOW_OFFSCREEN)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    // SDL turns to its offscreen driver by itself when it finds no display.
    if (kind <= WINDOW_FITTED && is_offscreen() && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return error_set(error, "there is no display to open a window on; \"perigee console\" and "
                                "\"perigee shot\" need none");
    return true;
}

// It keeps its share of a screen with very fine pixels, and never overhangs a small one.
static void fit_to_screen(WindowSetup *setup) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0)
        return;
    int times = MAX((room.h + FULL_HD_HEIGHT / 4) / FULL_HD_HEIGHT, 1);
    setup->width = MIN(setup->width * times, room.w);
    setup->height = MIN(setup->height * times, room.h);
}

static bool create(Window *window, WindowSetup setup, Error *error) {
    if (setup.kind == WINDOW_FITTED && !is_offscreen())
        fit_to_screen(&setup);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window->handle = SDL_CreateWindow(
        "Perigee", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, setup.width, setup.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return error_set(error, "cannot start OpenGL 3.3: %s", SDL_GetError());
    SDL_GL_SetSwapInterval(!setup.unpaced);
    // Software drivers ignore the swap interval, and would use every core to no purpose.
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    window->frame_seconds = setup.unpaced ? 0 : 1 / (MAX(mode.refresh_rate, 60) * 1.1);
    return true;
}

Window *window_open(WindowSetup setup, Error *error) {
    Window *window = NEW(Window);
    if (start_video(setup.kind, error) && create(window, setup, error))
        return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window)
        return;
    SDL_free(window->pasted);
    strings_free(&window->dropped);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
    free(window);
}

bool window_is_shown(const Window *window) {
    return window->handle && !is_offscreen();
}

static bool change_button(Window *window, Button button, bool down, InputEvent *event) {
    window->presses[button] += down && !window->held[button];
    window->held[button] = button && down;
    if (down) {
        window->uses_pad = button_is_pad(button);
        // A stick that was walking when a panel opened must not run off with its focus.
        window->next_repeat = INFINITY;
    }
    SDL_Keymod modifiers = SDL_GetModState();
    event->kind = down ? INPUT_PRESS : INPUT_RELEASE;
    event->button = button;
    event->key = button_meaning(button, modifiers & KMOD_SHIFT, modifiers & KMOD_CTRL);
    return down || button_is_mouse(button);
}

static bool translate_key(Window *window, const SDL_KeyboardEvent *key, InputEvent *event) {
    Button button = button_between(BUTTON_A, MOUSE_LEFT - 1, (int)key->keysym.scancode);
    if (!change_button(window, button, key->state, event))
        return false;
    event->repeated = key->repeat;
    event->key = button_meaning(button, key->keysym.mod & KMOD_SHIFT, key->keysym.mod & KMOD_CTRL);
    SDL_Keycode shortcut = event->key.control ? key->keysym.sym : SDLK_UNKNOWN;
    if (shortcut == SDLK_z || shortcut == SDLK_a)
        event->key.name = shortcut == SDLK_z ? KEY_UNDO : KEY_SELECT_ALL;
    if (shortcut == SDLK_v) {
        SDL_free(window->pasted);
        window->pasted = SDL_GetClipboardText();
        *event =
            (InputEvent){INPUT_TEXT, .key = {.control = true}, .text = slice_of(window->pasted)};
    }
    return true;
}

static void place_pointer(const Window *window, int x, int y, InputEvent *event) {
    int width = 1, height = 1;
    SDL_GetWindowSize(window->handle, &width, &height);
    event->across = (float)x / (float)width;
    event->down = (float)y / (float)height;
}

static bool translate_click(Window *window, const SDL_MouseButtonEvent *click, InputEvent *event) {
    Button button = button_between(MOUSE_LEFT, MOUSE_X2, click->button);
    place_pointer(window, click->x, click->y, event);
    event->doubled = click->clicks == 2;
    return change_button(window, button, click->state, event);
}

static bool translate_trigger(Window *window, const SDL_ControllerAxisEvent *axis,
                              InputEvent *event) {
    if (axis->axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT)
        return false;
    Button button =
        axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? PAD_LEFT_TRIGGER : PAD_RIGHT_TRIGGER;
    bool held = window->held[button],
         down = axis->value > (held ? TRIGGER_UP : TRIGGER_DOWN) * SDL_JOYSTICK_AXIS_MAX;
    return down != held && change_button(window, button, down, event);
}

static void note_drop(Window *window, const SDL_DropEvent *drop) {
    if (drop->type == SDL_DROPBEGIN)
        strings_free(&window->dropped);
    if (drop->type == SDL_DROPFILE)
        VEC_PUSH(&window->dropped, string_copy(drop->file));
    else if (drop->type != SDL_DROPTEXT)
        window->dropping = drop->type == SDL_DROPBEGIN;
    SDL_free(drop->file);
}

static bool translate(Window *window, const SDL_Event *from, InputEvent *event) {
    *event = (InputEvent){0};
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(window, &from->key, event);
    case SDL_TEXTINPUT:
        *event = (InputEvent){INPUT_TEXT, .text = slice_of(from->text.text)};
        return true;
    case SDL_MOUSEMOTION:
        *event = (InputEvent){SDL_GetRelativeMouseMode() ? INPUT_TURN : INPUT_POINT,
                              .dx = from->motion.xrel, .dy = from->motion.yrel};
        place_pointer(window, from->motion.x, from->motion.y, event);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_click(window, &from->button, event);
    case SDL_MOUSEWHEEL:
        event->button = from->wheel.y > 0 ? WHEEL_UP : WHEEL_DOWN;
        event->key = button_meaning(event->button, false, false);
        return from->wheel.y != 0;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return change_button(window, button_between(PAD_A, PAD_DPAD_RIGHT, from->cbutton.button),
                             from->cbutton.state, event);
    case SDL_CONTROLLERAXISMOTION:
        return translate_trigger(window, &from->caxis, event);
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerClose(window->pad);
        window->pad = SDL_GameControllerOpen(from->cdevice.which);
        return false;
    case SDL_DROPBEGIN:
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        note_drop(window, &from->drop);
        return false;
    case SDL_QUIT:
        event->kind = INPUT_CLOSE;
        return true;
    default:
        return false;
    }
}

static Button pointed_way(const Window *window) {
    for (Button way = PAD_DPAD_UP; way <= PAD_DPAD_RIGHT; way++)
        if (window->held[way])
            return way;
    StickTilt tilt = window_stick(window, STICK_LEFT);
    if (hypot(tilt.right, tilt.up) < (window->way ? STICK_POINTS / 2 : STICK_POINTS))
        return BUTTON_NONE;
    if (fabs(tilt.up) > fabs(tilt.right))
        return tilt.up > 0 ? PAD_DPAD_UP : PAD_DPAD_DOWN;
    return tilt.right > 0 ? PAD_DPAD_RIGHT : PAD_DPAD_LEFT;
}

// These presses are all marked as repeats, which widgets heed and no action does.
static bool repeat_way(Window *window, InputEvent *event) {
    Button way = pointed_way(window);
    double now = os_seconds();
    bool fresh = way != window->way, due = fresh ? !window->held[way] : now >= window->next_repeat;
    window->way = way;
    if (fresh || due)
        window->next_repeat = now + (fresh ? REPEAT_DELAY : REPEAT_PERIOD);
    if (!way || !due)
        return false;
    window->uses_pad = true;
    *event = (InputEvent){INPUT_PRESS, way, button_meaning(way, false, false), .repeated = true};
    return true;
}

bool window_poll(Window *window, InputEvent *event) {
    while (SDL_PollEvent(&window->event))
        if (translate(window, &window->event, event))
            return true;
    return repeat_way(window, event);
}

bool window_holds(const Window *window, Button button) {
    return window->held[button];
}

uint32_t window_presses(const Window *window, Button button) {
    return window->presses[button];
}

Strings window_take_dropped(Window *window) {
    if (window->dropping)
        return (Strings){0};
    Strings paths = window->dropped;
    window->dropped = (Strings){0};
    return paths;
}

StickTilt window_stick(const Window *window, Stick stick) {
    if (!window->pad)
        return (StickTilt){0};
    SDL_GameControllerAxis across =
        stick == STICK_LEFT ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX;
    double right = SDL_GameControllerGetAxis(window->pad, across),
           up = -SDL_GameControllerGetAxis(window->pad, across + 1), length = hypot(right, up),
           push = (length / SDL_JOYSTICK_AXIS_MAX - STICK_SLACK) / (1 - STICK_SLACK);
    return push > 0 ? (StickTilt){right / length * MIN(push, 1), up / length * MIN(push, 1)}
                    : (StickTilt){0};
}

bool window_uses_pad(const Window *window) {
    return window->uses_pad;
}

ButtonLabel window_button_label(Button button) {
    bool follows_layout = button >= BUTTON_A && button <= BUTTON_SLASH;
    ButtonLabel label;
    SDL_utf8strlcpy(label.text,
                    follows_layout
                        ? SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)codes[button]))
                        : button_names[button],
                    sizeof label.text);
    return label;
}

void window_size(const Window *window, int *width, int *height) {
    SDL_GL_GetDrawableSize(window->handle, width, height);
    *width = MAX(*width, 1);
    *height = MAX(*height, 1);
}

void window_capture_mouse(Window *window, bool captured) {
    if (window_is_shown(window))
        SDL_SetRelativeMouseMode(captured);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen && window_is_shown(window))
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = fullscreen;
}

void window_present(Window *window) {
    SDL_GL_SwapWindow(window->handle);
    // Looking for gamepads takes a while, so the first picture does not wait for it.
    if (!window->presented)
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    window->presented = true;
    double now = os_seconds();
    window->next_frame = MAX(window->next_frame + window->frame_seconds, now);
    os_sleep(window->next_frame - now);
}

bool window_has_display(void) {
    bool found = start_video(WINDOW_EITHER, &(Error){0}) && !is_offscreen();
    SDL_Quit();
    return found;
}
