#include "rules/rules.h"
#include "support/program.h"

TEST(the_shipped_models_are_what_the_sources_build) {
    const char *rebuilt = test_path("content");
    program_run(WORDS("cp", "-r", (PERIGEE_SOURCE_DIR "/content"), rebuilt), "", 0);
    program_run(WORDS("find", rebuilt, "-name", "*.pmodel", "-delete"), "", 0);
    program_run(WORDS(PERIGEE_BUILD_DIR "/tools/model/perigee-model",
                      PERIGEE_SOURCE_DIR "/tools/model/sources", rebuilt),
                "", 0);
    Error error;
    Content *content = rules_load_content(rebuilt, &(Strings){0}, &error);
    assert_ok(content, &error);
    assert_int_equal(content->hash, test_content()->hash);
    content_destroy(content);
}

static size_t count_orange(const char *picture) {
    Buffer bytes = {0};
    Image image;
    Error error;
    assert_ok(os_read_file(picture, &bytes, &error) &&
                  image_decode(buffer_slice(&bytes), &image, &error),
              &error);
    size_t count = 0;
    for (const Pixel *pixel = image.pixels;
         pixel < image.pixels + (size_t)image.width * (size_t)image.height; pixel++)
        count += pixel->r > 60 && 2 * pixel->r > 3 * pixel->g && pixel->g > 2 * pixel->b;
    free(image.pixels);
    VEC_FREE(&bytes);
    return count;
}

TEST(the_imported_fox_is_drawn_in_its_colours_by_a_lamp_and_changes_as_it_runs) {
    const char *fox = test_corpus("art/gltf/Fox.glb"), *pack = test_path("foxes"),
               *save = test_path("fox.save");
    if (!fox)
        skip();
    assert_contains(program_run(WORDS(PERIGEE, "import", fox, "-o", pack), "", 0),
                    "576 triangles in 1 piece.\nAnimations: Survey, Walk, Run.");
    const char *const scripts[] = {
        "spawn imported/fox 0 0 0 {\"light\": {\"color\": [15, 15, 15]}}\n",
        "set 1 {\"model\": {\"animation\": \"run\"}}\n"};
    size_t orange[COUNT_OF(scripts)];
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        program_run(WORDS(PERIGEE, "console", save, "--world", "void", "--pack", pack), scripts[i],
                    0);
        program_run(WORDS(PERIGEE, "shot", save, "--pack", pack, "--at", "-1,0.4,0.5", "--look",
                          "90,0", "-o", test_path("fox.png")),
                    "", 0);
        assert_true((orange[i] = count_orange(test_path("fox.png"))) > 5000);
    }
    assert_int_not_equal(orange[0], orange[1]);
}

#define KIT "archkit_4127950833cadf21d6b6dec45b402639a0467e3a"

TEST(a_wall_of_the_imported_kit_is_built_snaps_to_another_and_shows_from_both_sides) {
    const char *kit = test_corpus(
                   "art/gltf/archkit/ArchKit-4127950833cadf21d6b6dec45b402639a0467e3a.gltf"),
               *pack = test_path("kit"), *save = test_path("kit.save");
    if (!kit)
        skip();
    program_run(WORDS(PERIGEE, "import", kit, "-o", pack), "", 0);
    test_file("kit/entities/kit_wall.json",
              "{\"inherits\": \"pieces/wall\", \"components\": {\"light\": {\"color\": [15, 15, "
              "15]}, \"model\": {"
              "\"model\": \"models/" KIT
              "/wall_2x3_base\", \"paired\": true, \"tint\": [255, 130, 20]}}}");
    assert_contains(
        program_run(
            WORDS(PERIGEE, "console", save, "--world", "void", "--pack", pack),
            "fill -5 0 -5 5 0 5 hull\nspawn astronaut 0 1 2\ngive 1 wood 4\ngive 1 mallet\nhold 1 "
            "mallet\n"
            "face 1 0.5 1 0.5\nbuild 1 kit_wall\nface 1 1.8 1.05 0.5\nbuild 1 kit_wall\nremove 1\n",
            0),
        "host: 9");
    for (int side = 0; side < 2; side++) {
        program_run(WORDS(PERIGEE, "shot", save, "--pack", pack, "--at",
                          side ? "1.5,2,-2" : "1.5,2,3", "--look", side ? "180,0" : "0,0", "-o",
                          test_path("kit.png")),
                    "", 0);
        assert_true(count_orange(test_path("kit.png")) > 100000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_models_are_what_the_sources_build),
        cmocka_unit_test(the_imported_fox_is_drawn_in_its_colours_by_a_lamp_and_changes_as_it_runs),
        cmocka_unit_test(
            a_wall_of_the_imported_kit_is_built_snaps_to_another_and_shows_from_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
