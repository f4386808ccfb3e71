#include "support/desk.h"

// Of the wall that the player faces.
static Pixel wall_color(const Desk *desk) {
    Image image = desk_look(desk);
    Pixel pixel = image.pixels[image.width * 200 + 300];
    free(image.pixels);
    return pixel;
}

static bool sees_red(const Desk *desk) {
    Pixel pixel = wall_color(desk);
    return pixel.r > 2 * pixel.g && pixel.r > 2 * pixel.b;
}

TEST(the_window_seeks_by_keys_and_on_the_timeline) {
    test_file("red/pack.json", "{\"name\": \"red\"}");
    test_file("red/blocks/red.json",
              "{\"inherits\": \"hull\", \"glow\": 1, \"sprite\": \"sprites/red\"}");
    static Pixel pixels[SPRITE_SIDE * SPRITE_SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = (Pixel){255, 0, 0, 255};
    Error error;
    assert_ok(image_write(&(Image){SPRITE_SIDE, SPRITE_SIDE, pixels},
                          test_file("red/sprites/red.png", ""), &error),
              &error);
    const char *recording = test_path("red.rec");
    program_run(
        WORDS(PERIGEE, "console", "--world", "void", "--pack", test_path("red"), "--record",
              recording),
        "fill -2 0 -2 2 4 2 hull\nfill -1 1 -1 1 3 1 nothing\nair fill 0 1 0\n"
        "spawn spawn_point 0 1 0\njoin Ada\ntick 5400\nfill -2 1 -2 2 3 -2 red\ntick 1800\n",
        0);
    Desk desk = desk_open("theatre");
    Program *replay = desk_start(&desk, WORDS(PERIGEE, "replay", recording, "--size", "1280x720"));
    desk_do(&desk, WORDS("key", "Return", "End"));
    AWAIT(sees_red(&desk));
    desk_do(&desk, WORDS("key", "Home"));
    AWAIT(!sees_red(&desk));
    desk_do(&desk, WORDS("mousemove", "1100", "620", "click", "1", "key", "l"));
    AWAIT(sees_red(&desk));
    desk_keep(&desk, "theatre");
    desk_do(&desk, WORDS("key", "Escape"));
    assert_int_equal(program_finish(replay), 0);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_seeks_by_keys_and_on_the_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
