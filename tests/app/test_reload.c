#include "support/desk.h"

static void paint_hull(const char *path, Pixel color) {
    SpriteCell cell;
    for (size_t i = 0; i < COUNT_OF(cell.pixels); i++)
        cell.pixels[i] = color;
    Error error;
    assert_ok(image_write(&(Image){SPRITE_SIDE, SPRITE_SIDE, cell.pixels}, path, &error), &error);
}

static bool wall_is_red(const Desk *desk) {
    Image screen = desk_look(desk);
    Pixel pixel = screen.pixels[200 * screen.width + 500];
    free(screen.pixels);
    return pixel.r > 2 * pixel.b;
}

TEST(saving_an_image_changes_the_picture_in_the_window_and_a_broken_one_says_why) {
    test_file("paint/pack.json", "{\"name\": \"paint\"}");
    const char *image = test_file("paint/sprites/blocks/hull.png", ""),
               *save = test_path("paint.save");
    paint_hull(image, (Pixel){40, 40, 255, 255});
    program_run(WORDS(PERIGEE, "console", save, "--world", "void"),
                "fill -9 0 -2 9 9 -2 hull\nfill -9 0 -1 9 0 9 hull\nspawn glowstick 1 1 1 "
                "{\"light\": {\"color\": [15, 15, 15]}}\n",
                0);
    Desk desk = desk_open("painter");
    Program *game = desk_start(&desk, WORDS(PERIGEE, "play", save, "--pack", test_path("paint")));
    assert_false(wall_is_red(&desk));
    paint_hull(image, (Pixel){255, 40, 40, 255});
    AWAIT(wall_is_red(&desk));
    test_file("paint/sprites/blocks/hull.png", "half a file");
    assert_contains(program_await(game, "not reloaded"), "hull.png: not a readable PNG");
    desk_do(&desk, WORDS("sleep", "0.3"));
    desk_keep(&desk, "reload-broken");
    assert_true(wall_is_red(&desk));
    desk_do(&desk, WORDS("key", "Escape", "sleep", "0.3", "key", "q"));
    assert_int_equal(program_finish(game), 0);
    desk_close(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            saving_an_image_changes_the_picture_in_the_window_and_a_broken_one_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
