#include "support/desk.h"

#include <stdio.h>

Desk desk_open(const char *name) {
    const char *folder = test_path(name);
    char *file = string_format("%s/Xvfb_screen0", name);
    Desk desk = {.frame_file = test_path(file)};
    free(file);
    Error error;
    assert_ok(os_make_folder(folder, &error), &error);
    // It prints the number of the display when that is ready, and anything else to standard error.
    desk.server = program_start(WORDS("sh", "-c", "exec \"$@\" 2>/dev/null", "sh", "Xvfb",
                                      "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten",
                                      "tcp", "-noreset", "-fbdir", folder));
    snprintf(desk.display, sizeof desk.display, "DISPLAY=:%s", program_await(desk.server, ""));
    return desk;
}

void desk_close(Desk *desk) {
    process_stop(&desk->server->process, false);
    program_finish(desk->server);
}

static Program *start_on(const Desk *desk, const char *tool, const char *const *arguments) {
    const char *all[32] = {"env", desk->display, "SDL_VIDEODRIVER=x11", tool};
    for (size_t i = 0; arguments[i]; i++)
        all[4 + i] = arguments[i];
    return program_start(all);
}

void desk_do(const Desk *desk, const char *const *arguments) {
    Program *xdotool = start_on(desk, "xdotool", arguments);
    if (program_finish(xdotool) != 0)
        fail_msg("xdotool %s: %s", arguments[0], xdotool->printed.items);
}

void desk_enter(const Desk *desk, const char *text) {
    desk_do(desk, WORDS("type", text));
    desk_do(desk, WORDS("key", "Return"));
}

static bool is_blank(const Desk *desk) {
    Image image = desk_look(desk);
    bool blank = true;
    for (int i = 0; blank && i < image.width * image.height; i++)
        blank = !image.pixels[i].b;
    free(image.pixels);
    return blank;
}

Program *desk_start(const Desk *desk, const char *const *arguments) {
    Program *program = start_on(desk, arguments[0], arguments + 1);
    for (int tries = 0; is_blank(desk); tries++)
        if (tries > 1200 || !process_read(&program->process, &program->printed, 0.05))
            fail_msg("no window: %s", program->printed.items);
    desk_do(desk, WORDS("search", "--sync", "--name", "^Perigee$", "windowfocus", "--sync"));
    return program;
}

// The header of an XWD file is words of four bytes, most significant first.
static size_t header_word(const Buffer *file, size_t index) {
    size_t word = 0;
    for (size_t i = 0; i < 4; i++)
        word = word << 8 | (uint8_t)file->items[4 * index + i];
    return word;
}

Image desk_look(const Desk *desk) {
    enum { HEADER_SIZE = 0, WIDTH = 4, HEIGHT = 5, COLORS = 19, COLOR_SIZE = 12 };
    Buffer file = {0};
    Error error;
    assert_ok(os_read_file(desk->frame_file, &file, &error), &error);
    size_t width = header_word(&file, WIDTH), height = header_word(&file, HEIGHT);
    const uint8_t *bgrx = (const uint8_t *)file.items + header_word(&file, HEADER_SIZE) +
                          header_word(&file, COLORS) * COLOR_SIZE;
    Image image = {(int)width, (int)height, NEW_ARRAY(Pixel, width * height)};
    for (size_t i = 0; i < width * height; i++, bgrx += 4)
        image.pixels[i] = (Pixel){bgrx[2], bgrx[1], bgrx[0], 255};
    VEC_FREE(&file);
    return image;
}

void desk_keep(const Desk *desk, const char *name) {
    char *path = string_format(PERIGEE_BUILD_DIR "/tests/pictures/%s.png", name);
    Image image = desk_look(desk);
    Error error;
    assert_ok(os_make_folder(PERIGEE_BUILD_DIR "/tests/pictures", &error) &&
                  image_write(&image, path, &error),
              &error);
    free(image.pixels);
    free(path);
}
