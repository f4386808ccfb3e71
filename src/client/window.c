#include "client/window.h"

#include "base/os.h"

#include <SDL.h>

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    double frame_seconds, next_frame;
    SDL_Event event;
    char *pasted;
};

static const struct {
    SDL_Scancode code;
    KeyName name;
} bindings[] = {
    {SDL_SCANCODE_W, KEY_FORWARD},
    {SDL_SCANCODE_S, KEY_BACK},
    {SDL_SCANCODE_A, KEY_STEP_LEFT},
    {SDL_SCANCODE_D, KEY_STEP_RIGHT},
    {SDL_SCANCODE_LSHIFT, KEY_RUN},
    {SDL_SCANCODE_RSHIFT, KEY_RUN},
    {SDL_SCANCODE_SPACE, KEY_RISE},
    {SDL_SCANCODE_C, KEY_SINK},
    {SDL_SCANCODE_E, KEY_USE},
    {SDL_SCANCODE_F, KEY_TORCH},
    {SDL_SCANCODE_T, KEY_CHAT},
    {SDL_SCANCODE_Q, KEY_QUIT},
    {SDL_SCANCODE_GRAVE, KEY_CONSOLE},
    {SDL_SCANCODE_F1, KEY_CONSOLE},
    {SDL_SCANCODE_F3, KEY_DEBUG},
    {SDL_SCANCODE_F11, KEY_FULLSCREEN},
    {SDL_SCANCODE_ESCAPE, KEY_ESCAPE},
    {SDL_SCANCODE_RETURN, KEY_ENTER},
    {SDL_SCANCODE_KP_ENTER, KEY_ENTER},
    {SDL_SCANCODE_TAB, KEY_TAB},
    {SDL_SCANCODE_LEFT, KEY_LEFT},
    {SDL_SCANCODE_RIGHT, KEY_RIGHT},
    {SDL_SCANCODE_UP, KEY_UP},
    {SDL_SCANCODE_DOWN, KEY_DOWN},
    {SDL_SCANCODE_HOME, KEY_HOME},
    {SDL_SCANCODE_END, KEY_END},
    {SDL_SCANCODE_PAGEUP, KEY_PAGE_UP},
    {SDL_SCANCODE_PAGEDOWN, KEY_PAGE_DOWN},
    {SDL_SCANCODE_BACKSPACE, KEY_BACKSPACE},
    {SDL_SCANCODE_DELETE, KEY_DELETE},
};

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
    if (kind == WINDOW_SHOWN && is_offscreen() && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return error_set(error, "there is no display to open a window on; \"perigee console\" and "
                                "\"perigee shot\" need none");
    return true;
}

static bool create(Window *window, WindowSetup setup, Error *error) {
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

static bool translate_key(Window *window, const SDL_KeyboardEvent *key, WindowEvent *event) {
    KeyPress press = {KEY_NONE, key->keysym.mod & KMOD_SHIFT, key->keysym.mod & KMOD_CTRL};
    if (press.control && key->keysym.sym == SDLK_v) {
        SDL_free(window->pasted);
        window->pasted = SDL_GetClipboardText();
        *event = (WindowEvent){WINDOW_TEXT, .text = slice_of(window->pasted)};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].code == key->keysym.scancode)
            press.name = bindings[i].name;
    if (press.control && (key->keysym.sym == SDLK_z || key->keysym.sym == SDLK_a))
        press.name = key->keysym.sym == SDLK_z ? KEY_UNDO : KEY_SELECT_ALL;
    *event = (WindowEvent){WINDOW_KEY, .key = press, .repeated = key->repeat};
    return true;
}

static bool translate(Window *window, const SDL_Event *from, WindowEvent *event) {
    int width = 1, height = 1;
    switch (from->type) {
    case SDL_KEYDOWN:
        return translate_key(window, &from->key, event);
    case SDL_TEXTINPUT:
        *event = (WindowEvent){WINDOW_TEXT, .text = slice_of(from->text.text)};
        return true;
    case SDL_MOUSEMOTION:
        *event = (WindowEvent){WINDOW_MOUSE, .dx = from->motion.xrel, .dy = from->motion.yrel};
        return SDL_GetRelativeMouseMode();
    case SDL_MOUSEBUTTONDOWN:
        SDL_GetWindowSize(window->handle, &width, &height);
        *event = (WindowEvent){WINDOW_KEY, .key = {.name = KEY_CLICK},
                               .across = (float)from->button.x / (float)width,
                               .down = (float)from->button.y / (float)height};
        return from->button.button == SDL_BUTTON_LEFT;
    case SDL_MOUSEWHEEL:
        *event = (WindowEvent){WINDOW_KEY,
                               .key = {.name = from->wheel.y > 0 ? KEY_PAGE_UP : KEY_PAGE_DOWN}};
        return from->wheel.y != 0;
    case SDL_QUIT:
        *event = (WindowEvent){.kind = WINDOW_CLOSE};
        return true;
    default:
        return false;
    }
}

bool window_poll(Window *window, WindowEvent *event) {
    while (SDL_PollEvent(&window->event))
        if (translate(window, &window->event, event))
            return true;
    return false;
}

bool window_key_held(const Window *window, KeyName key) {
    (void)window;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].name == key && held[bindings[i].code])
            return true;
    return false;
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

void window_toggle_fullscreen(Window *window) {
    bool full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_present(Window *window) {
    SDL_GL_SwapWindow(window->handle);
    double now = os_seconds();
    window->next_frame = MAX(window->next_frame + window->frame_seconds, now);
    os_sleep(window->next_frame - now);
}

bool window_has_display(void) {
    bool found = start_video(WINDOW_EITHER, &(Error){0}) && !is_offscreen();
    SDL_Quit();
    return found;
}
