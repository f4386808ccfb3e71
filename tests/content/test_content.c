#include "base/os.h"
#include "support/scenario.h"

#include <stdio.h>

// Makes a pack of its own from pairs of paths and texts, which end with NULL.
static const char *make_pack(const char *const *files) {
    static int count;
    char name[64];
    snprintf(name, sizeof name, "pack%d/pack.json", ++count);
    test_file(name, "{\"name\": \"extra\", \"depends\": [\"base\"]}");
    for (; *files; files += 2) {
        snprintf(name, sizeof name, "pack%d/%s", count, files[0]);
        test_file(name, files[1]);
    }
    snprintf(name, sizeof name, "pack%d", count);
    return test_path(name);
}

static Content *load(const char *pack) {
    Error error;
    Content *content = test_content_with(pack, &error);
    assert_ok(content, &error);
    return content;
}

static NameId id_of(const Content *content, NameKind kind, const char *name) {
    Error error;
    NameId id = 0;
    assert_ok(content_require(content, kind, slice_of(name), &id, &error), &error);
    return id;
}

TEST(archetypes_inherit_and_instances_override) {
    Content *content = load(make_pack((const char *[]){
        "entities/dim.json",
        ("{\"inherits\": \"glowstick\", \"template\": true, \"tags\": [\"gloomy\"],"
         " \"components\": {\"light\": {\"color\": [3, 2, 1], \"height\": 1}}}"),
        "entities/odd/ember.json",
        "{\"inherits\": \"dim\", \"components\": {\"light\": {\"height\": 2}, \"look\": null}}",
        NULL}));
    Scenario world = scenario_start(content, "void");
    run(&world,
        "spawn odd/ember 0 0 0\nspawn odd/ember 50 0 0 {\"light\": {\"color\": [9, 0, 0]}}");
    assert_string_equal(text_at(run(&world, "light 0 2 0"), "rgb"), "[3,2,1]");
    assert_string_equal(text_at(run(&world, "light 50 2 0"), "rgb"), "[9,0,0]");
    assert_null(json_get(json_get(run(&world, "get 1"), "components"), "look"));
    assert_string_equal(text_at(run(&world, "get 1"), "name"), "Glowstick");
    const char *const tags[] = {"odd/ember", "dim", "glowstick", "gloomy"};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        assert_string_equal(text_at(run(&world, "find %s", tags[i]), "entities"), "[1,2]");
    assert_contains(refuse(&world, "spawn dim 0 0 0"), "unknown archetype");
    scenario_end(&world);
    content_destroy(content);
}

TEST(a_file_from_notepad_is_the_same_as_a_clean_one) {
    Content *clean = load(make_pack(
        (const char *[]){"blocks/ice.json",
                         "{\"inherits\": \"glass\", \"title\": \"Ice\", \"solid\": false}", NULL}));
    Content *typed =
        load(make_pack((const char *[]){"Blocks/Ice.JSON",
                                        "\xef\xbb\xbf// cold\r\n{\r\n\r\n \"Inherits\" : \"Glass "
                                        "\",\r\n \"TITLE\": \"Ice\", /* wet */\r\n"
                                        " \"solid\": false,\r\n}\r\n// the end",
                                        NULL}));
    const Block *expected = &clean->blocks[id_of(clean, KIND_BLOCK, "ice")];
    assert_true(expected->draw == DRAW_GLASS && !expected->solid && expected->sprite);
    assert_int_equal(
        fields_differing(&block_fields, expected, &typed->blocks[id_of(typed, KIND_BLOCK, "ice")]),
        0);
    content_destroy(clean);
    content_destroy(typed);
}

TEST(a_zipped_folder_is_a_pack_and_replaces_earlier_files) {
    const char *folder =
        make_pack((const char *[]){"blocks/hull.json", "{\"title\": \"Replaced\"}", NULL});
    const char *zip = test_path("pack.zip");
    Process zipper;
    Error error;
    const char *arguments[] = {"cmake",
                               "-E",
                               "chdir",
                               test_path(""),
                               "cmake",
                               "-E",
                               "tar",
                               "cf",
                               zip,
                               "--format=zip",
                               strrchr(folder, '/') + 1,
                               NULL};
    assert_ok(process_start(&zipper, arguments, false, &error), &error);
    assert_int_equal(process_wait(&zipper), 0);
    Content *content = load(zip);
    assert_string_equal(content->blocks[id_of(content, KIND_BLOCK, "hull")].title.bytes,
                        "Replaced");
    assert_int_not_equal(content->hash, test_content()->hash);
    content_destroy(content);
}

static void write_sheet(const char *pack, const char *name, int width, int height, uint8_t red) {
    Image image = {width, height, NEW_ARRAY(Pixel, (size_t)(width * height))};
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = (Pixel){red, (uint8_t)(i % width / 32), (uint8_t)(i / width / 32), 255};
    char *path = string_format("%s/sprites/%s.png", pack, name);
    Error error;
    assert_ok(image_write(&image, path, &error), &error);
    free(path);
    free(image.pixels);
}

TEST(numbered_images_and_columns_are_frames_and_rows_are_views) {
    const char *pack = make_pack((const char *[]){"sprites/notes.md", "", NULL});
    write_sheet(pack, "fan_10", 32, 128, 10);
    write_sheet(pack, "fan_2", 64, 128, 2);
    Content *content = load(pack);
    Sprite fan = content->sprites[id_of(content, KIND_SPRITE, "sprites/fan")];
    assert_true(fan.frames == 3 && fan.views == 4);
    const SpriteCell *cells = &content->cells.items[fan.first];
    assert_memory_equal(cells[1 * 4 + VIEW_RIGHT].pixels, (&(Pixel){2, 1, 2, 255}), sizeof(Pixel));
    assert_memory_equal(cells[2 * 4 + VIEW_BACK].pixels, (&(Pixel){10, 0, 1, 255}), sizeof(Pixel));
    content_destroy(content);

    Error error;
    write_sheet(pack, "odd", 33, 32, 0);
    assert_null(test_content_with(pack, &error));
    assert_contains(error.message, "sprites/odd.png: is 33x32");
}

TEST(a_mistake_gives_file_place_cause_and_nearest_name) {
    static const char *const cases[][3] = {
        {"entities/a.json", "{\"components\": {\"light\": {\"colr\": [1, 1, 1]}}}",
         "entities/a.json: components: light: unknown key \"colr\"; did you mean \"color\"?"},
        {"entities/a.json", "{\"components\": {\"ligth\": {}}}", "did you mean \"light\"?"},
        {"entities/a.json", "{\"component\": {}}", "did you mean \"components\"?"},
        {"entities/a.json", "{\"inherits\": \"airlok\"}",
         "inherits: unknown archetype \"airlok\"; did you mean \"airlock\"?"},
        {"entities/a.json", "{\"inherits\": \"a\"}", "goes round in a loop"},
        {"entities/a.json",
         "{\"inherits\": \"airlock\", \"components\": {\"machine\": {\"states\": [\"off\"]}}}",
         "entities/a.json: components: machine: \"airlock\" has no state \"off\""},
        {"entities/a.json", "", "entities/a.json: line 1: broken JSON"},
        {"entites/a.json", "{}", "unknown folder \"entites\"; did you mean \"entities\"?"},
        {"blocks/a.json.txt", "{}", "its name must end in .json"},
        {"blocks/a.json", "{\"sprite\": \"sprites/blocks/hul\"}",
         "did you mean \"sprites/blocks/hull\"?"},
        {"blocks/a.json", "{\"template\": true, \"solid\": 1}", "solid: expected true or false"},
        {"entities/a.json", "{\"components\": {\"gas_holder\": {\"gases\": {\"oxigen\": 1}}}}",
         "gases: unknown gas \"oxigen\"; did you mean \"oxygen\"?"},
        {"entities/a.json", "{\"components\": {\"gas_holder\": {\"gases\": {\"oxygen\": -1}}}}",
         "gases: -1 is outside"},
        {"gases/a.json", "{\"burns_with\": \"oxygen\"}", "gases/a.json: burns_with and burns_to"},
        {"conduits/a.json", "{\"carries\": \"fluid\"}", "cable is in lane 0 too"},
        {"blocks/nothing.json", "{}", "that name is built in"},
        {"sprites/a.png", "not a picture", "sprites/a.png: not a readable PNG"},
        {"machines/a.json",
         "{\"initial\": \"up\", \"states\": {\"up\": {\"on\": {\"use\": {\"to\": \"open\"}}}}}",
         "states: up: on: use: rule 1: to: unknown state \"open\"; nothing is like it"},
        {"machines/a.json",
         "{\"initial\": \"up\", \"states\": {\"up\": {\"after\": {\"seconds\": 1, \"if\": "
         "\"!bloked\"}}}}",
         "did you mean \"blocked\"?"},
        {"machines/a.json", "{\"states\": {\"up\": {}}}",
         "initial: expected text in quotes, found nothing"},
        {"pack.json", "{\"name\": \"extra\", \"depends\": [\"bsae\"]}",
         "depends: unknown pack \"bsae\"; did you mean \"base\"?"},
        {"pack.json", "{\"name\": \"extra\", \"depends\": [\"extra\"]}", "depends on itself"},
        {"pack.json", "{\"name\": \"base\"}", "is already called \"base\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {"it loaded"};
        content_destroy(
            test_content_with(make_pack((const char *[]){cases[i][0], cases[i][1], NULL}), &error));
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(archetypes_inherit_and_instances_override),
        cmocka_unit_test(a_file_from_notepad_is_the_same_as_a_clean_one),
        cmocka_unit_test(a_zipped_folder_is_a_pack_and_replaces_earlier_files),
        cmocka_unit_test(numbered_images_and_columns_are_frames_and_rows_are_views),
        cmocka_unit_test(a_mistake_gives_file_place_cause_and_nearest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
