#include "import/map_checks.h"

#include <png.h>
#include <stdio.h>

#define WHITE 255, 255, 255, 255
#define GREY 128, 128, 128, 255
#define CLEAR 9, 9, 9, 0

static const char *write_layer(const char *name, int width, int height, const uint8_t *rgba) {
    Error error;
    const char *path = test_file(name, "");
    assert_ok(image_write(&(Image){width, height, (Pixel *)rgba}, path, &error), &error);
    return path;
}

// A row of three: white, grey, and a dark grey that the file marks as transparent.
static const char *write_packed(int type, int depth, const uint8_t *row) {
    const char *path = test_path("packed.png");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 3, 1, depth, type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 1.0);
    png_uint_16 dark = depth == 16 ? 0x0909 : 9;
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{9, 9, 9}, {128, 128, 128}, {255, 255, 255}}, 3);
    png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0, dark, dark, dark, dark});
    png_write_info(png, info);
    png_write_row(png, row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void the_default_colours(void **state) {
    (void)state;
    const char *files[] = {
        write_layer("floor.png", 2, 2,
                    (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 127, 127, 127, 255, GREY}),
        write_layer("above.png", 2, 2, (uint8_t[]){CLEAR, WHITE, 0, 0, 255, 255, CLEAR}), NULL};
    Error error;
    Map *map = try_import(test_content(), files, 0, NULL, &error);
    assert_ok(map, &error);
    assert_block(map, 0, 0, 0, "hull");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 0, 0, 0, "sprites/floors/hall");
    assert_block(map, 1, 0, 0, "hull");
    assert_name(map, PLANE_SPRITE + FACE_TOP, 1, 0, 0, "");
    assert_block(map, 0, 0, 1, "scaffold");
    assert_block(map, 1, 0, 1, "scaffold");
    assert_block(map, 0, 1, 0, "nothing");
    assert_block(map, 1, 1, 0, "hull");
    assert_block(map, 0, 1, 1, "nothing");
    assert_placed(map, "airlock", int3(0, 1, 1), 0);
    assert_placed(map, "spawn_point", int3(0, 1, 0), 180);
    map_destroy(map);
}

static void every_kind_of_png_gives_the_same_blocks(void **state) {
    (void)state;
    static const struct {
        int type, depth;
        uint8_t row[9];
    } kinds[] = {
        {PNG_COLOR_TYPE_PALETTE, 8, {2, 1, 0}},
        {PNG_COLOR_TYPE_PALETTE, 2, {2 << 6 | 1 << 4}},
        {PNG_COLOR_TYPE_GRAY, 8, {255, 128, 9}},
        {PNG_COLOR_TYPE_GRAY, 16, {255, 255, 128, 128, 9, 9}},
        {PNG_COLOR_TYPE_RGB, 8, {255, 255, 255, 128, 128, 128, 9, 9, 9}},
    };
    Map *plain =
        import_file(write_layer("rgba.png", 3, 1, (uint8_t[]){WHITE, GREY, CLEAR}), 0, NULL);
    assert_block(plain, 1, 0, 0, "scaffold");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Map *map = import_file(write_packed(kinds[i].type, kinds[i].depth, kinds[i].row), 0, NULL);
        assert_maps_equal(plain, map);
        map_destroy(map);
    }
    map_destroy(plain);
}

static void a_folder_is_read_by_number_with_its_table(void **state) {
    (void)state;
    write_layer("deck/layer10.png", 1, 1, (uint8_t[]){1, 2, 3, 255});
    write_layer("deck/Layer2.PNG", 1, 1, (uint8_t[]){GREY});
    write_layer("deck/layer01.png", 1, 1, (uint8_t[]){WHITE});
    test_file("deck/notes.txt", "Left alone");
    test_file("deck/colors.json", "{\"colors\": {\"#010203\": {\"block\": \"glass\"}}}");
    Map *map = import_file(test_path("deck"), 0, NULL);
    assert_block(map, 0, 0, 0, "hull");
    assert_block(map, 0, 1, 0, "scaffold");
    assert_block(map, 0, 2, 0, "glass");
    map_destroy(map);
}

static void mistakes_name_the_file(void **state) {
    (void)state;
    const char *good = write_layer("good.png", 1, 2, (uint8_t[]){WHITE, WHITE});
    const char *odd = write_layer("odd.png", 1, 2, (uint8_t[]){WHITE, 18, 52, 86, 255});
    const char *faint = write_layer("faint.png", 1, 1, (uint8_t[]){255, 255, 255, 128});
    const char *map = test_file("empty/map.pmap", "pmap 1\nsize 1 1 1\n");
    const struct {
        const char *files[3], *message;
    } cases[] = {
        {{good, odd}, "odd.png: pixel 0,1 has the colour #123456 (18,52,86)"},
        {{faint}, "#ffffff80"},
        {{good, faint}, "faint.png: it is 1x1, but "},
        {{good, test_file("text.png", "Not a picture")}, "text.png: not a readable PNG"},
        {{good, test_path("missing.png")}, "missing.png: no such file"},
        {{test_path("empty")}, "empty: the folder holds no .png layers"},
        {{test_file("map.txt", "")}, "map.txt: not a map"},
        {{map}, "map.pmap: line 2: the map is cut short"},
        {{map, map}, "only one map"},
        {{map, good}, "together with PNG layers"},
        {{NULL}, "no map was given"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_import_fails(cases[i].files, 0, cases[i].message);
    assert_import_fails((const char *[]){good, NULL}, 2, "there is no level 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_colours),
        cmocka_unit_test(every_kind_of_png_gives_the_same_blocks),
        cmocka_unit_test(a_folder_is_read_by_number_with_its_table),
        cmocka_unit_test(mistakes_name_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
