#include "support/program.h"

// Takes a picture of what the console lines build, with no display. Free its pixels.
static Image shoot(const char *lines, const char *at, const char *look, const char *extra) {
    static int count;
    char *name = string_format("%d.save", ++count);
    const char *save = test_path(name), *path = test_path("shot.png");
    free(name);
    os_set_environment("DISPLAY", "");
    program_run(WORDS(PERIGEE, "console", save, "--world", "void"), lines, 0);
    program_run(WORDS(PERIGEE, "shot", save, "--at", at, "--look", look, "--size", "320x180", "-o",
                      path, extra),
                "", 0);
    Buffer bytes = {0};
    Image image;
    Error error;
    assert_ok(os_read_file(path, &bytes, &error) &&
                  image_decode(buffer_slice(&bytes), &image, &error),
              &error);
    assert_true(image.width == 320 && image.height == 180);
    VEC_FREE(&bytes);
    return image;
}

static Vec3 mean_around(const Image *image, int x, int y) {
    Vec3 sum = {0};
    for (int i = 0; i < 400; i++) {
        Pixel pixel = image->pixels[(y - 10 + i / 20) * image->width + x - 10 + i % 20];
        sum = vec3_add(sum, vec3(pixel.r, pixel.g, pixel.b));
    }
    return vec3_scale(sum, 1.0 / 400);
}

#define RED "{\"light\": {\"color\": [15, 0, 0]}, \"look\": null}"
#define BLUE "{\"light\": {\"color\": [0, 0, 15]}, \"look\": null}"
// A red room to the west of a blue one.
#define ROOMS                                                                       \
    "fill 0 0 0 12 3 8 hull\nfill 1 1 1 5 2 7 nothing\nfill 7 1 1 11 2 7 nothing\n" \
    "spawn glowstick 3 1 4 " RED "\nspawn glowstick 9 1 4 " BLUE "\n"

TEST(each_side_of_a_wall_has_the_light_of_the_room_in_front_of_it) {
    Image west = shoot(ROOMS, "3,1.6,4", "90,0", NULL),
          east = shoot(ROOMS, "9,1.6,4", "270,0", NULL);
    Vec3 red = mean_around(&west, 160, 90), blue = mean_around(&east, 160, 90);
    assert_true(red.x > 80 && red.x > 3 * red.z && blue.z > 80 && blue.z > 3 * blue.x);
    // Nothing of the sky shows through a closed room, even with the eye on the edge of its cell.
    for (int i = 0; i < west.width * west.height; i++)
        assert_true(west.pixels[i].r > 8);
    free(west.pixels);
    free(east.pixels);
}

TEST(a_plan_has_north_at_the_top_and_no_ceiling) {
    Image plan = shoot(ROOMS "fill 1 1 1 5 2 2 hull\n", "6.5,1.6,4.5", "0,0", "--top");
    Vec3 west = mean_around(&plan, 136, 98), east = mean_around(&plan, 184, 98);
    assert_true(west.x > 1.3 * west.z && east.z > 1.3 * east.x);
    assert_true(mean_around(&plan, 136, 72).x < west.x);
    free(plan.pixels);
}

TEST(the_picture_is_the_same_a_billion_blocks_away) {
    Image near = shoot("fill 0 0 0 3 0 3 hull\nspawn locker 1 1 1\nspawn glowstick 2 1 2\n",
                       "3.25,1.5,3.75", "320,-10", NULL);
    Image far = shoot("fill 1000000000 0 0 1000000003 0 3 hull\nspawn locker 1000000001 1 1\nspawn "
                      "glowstick 1000000002 1 2\n",
                      "1000000003.25,1.5,3.75", "320,-10", NULL);
    int differing = 0, stars = 0;
    for (int i = 0; i < near.width * near.height; i++) {
        differing += memcmp(&near.pixels[i], &far.pixels[i], sizeof(Pixel)) != 0;
        stars += i < 30 * near.width && near.pixels[i].b > 80;
    }
    assert_in_range(differing, 0, 20);
    assert_true(stars > 10);
    free(near.pixels);
    free(far.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_a_wall_has_the_light_of_the_room_in_front_of_it),
        cmocka_unit_test(a_plan_has_north_at_the_top_and_no_ceiling),
        cmocka_unit_test(the_picture_is_the_same_a_billion_blocks_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
