// .dmi, .rsi, .vox and Tiled.
#include "base/os.h"
#include "import/dmi.h"
#include "import/map_checks.h"
#include "import/tiled.h"
#include "import/vox.h"

#include <zlib.h>

#define FILES(path) (&(Strings){(char *[]){(char *)(path)}, 1, 1})
#define ASSERT_COUNT(report, key, count) \
    assert_int_equal(json_object_get_int(json_get(report, key)), count)

static const char *write_picture(const char *name, int width, int height, const char *note) {
    Image image = {width, height, NEW_ARRAY(Pixel, (size_t)width * (size_t)height)};
    for (int i = 0; i < width * height; i++)
        image.pixels[i] = (Pixel){(uint8_t)(i % width), (uint8_t)(i / width), 0, 255};
    Buffer png = {0};
    image_encode(&image, &png);
    if (note) { // goes in before IEND
        size_t size = strlen(note) + sizeof "Description";
        png.count -= 12;
        buffer_append(&png, (uint8_t[]){0, 0, 0, (uint8_t)size}, 4);
        buffer_print(&png, "tEXtDescription%c%s", 0, note);
        uLong sum = crc32(0, (Bytef *)png.items + png.count - size - 4, (uInt)size + 4);
        for (int shift = 24; shift >= 0; shift -= 8)
            VEC_PUSH(&png, (char)(sum >> shift));
        buffer_append(&png, "\0\0\0\0IEND\xae\x42\x60\x82", 12);
    }
    const char *path = test_file(name, "");
    Error error;
    assert_ok(os_write_file(path, buffer_slice(&png), FILE_SHARED, &error), &error);
    VEC_FREE(&png);
    free(image.pixels);
    return path;
}

TEST(delays_follow_the_frames_and_uneven_ones_repeat_them) {
    const char *path =
        write_picture("a.dmi", 128, 32,
                      "# BEGIN DMI\nstate = \"even\"\nframes = 2\ndelay = 0.5,0.5,1\nstate = "
                      "\"uneven\"\nframes = 2\ndelay = 3,1\n# END DMI\n");
    IconSheet sheet;
    Error error;
    assert_ok(dmi_read(path, &sheet, &error), &error);
    double fps = 0;
    Image even = icon_sprite(icon_find(&sheet, slice_of("even")), NULL, 0, &fps);
    assert_int_equal(even.width, 64);
    assert_near(fps, 20, 0);
    Image uneven = icon_sprite(icon_find(&sheet, slice_of("uneven")), NULL, 0, &fps);
    assert_near(fps, 10, 0);
    assert_int_equal(uneven.width, 128);
    assert_int_equal(uneven.pixels[64].r, 64);
    assert_int_equal(uneven.pixels[96].r, 96);
    free(even.pixels);
    free(uneven.pixels);
    icon_sheet_free(&sheet);
}

TEST(an_rsi_keeps_its_directions_and_credits_and_a_missing_png_writes_nothing) {
    test_file("a.rsi/meta.json", "{\"license\": \"CC0\", \"size\": {\"x\": 16, \"y\": 16}, "
                                 "\"states\": [{\"name\": \"On-1\", \"directions\": 8},]}");
    Json *report = json_object_new_object();
    Error error;
    assert_false(import_art(FILES(test_path("a.rsi")), test_path("art"), report, &error));
    assert_contains(error.message, "On-1.png");
    assert_int_equal(os_path_kind(test_path("art")), PATH_MISSING);
    write_picture("a.rsi/On-1.png", 48, 48, NULL);
    assert_ok(import_art(FILES(test_path("a.rsi")), test_path("art"), report, &error), &error);
    ASSERT_COUNT(report, "cells", 8);
    Content *content = test_content_with(test_path("art"), &error);
    assert_ok(content, &error);
    NameId id = 0;
    assert_ok(content_require(content, KIND_SPRITE, slice_of("sprites/a/on_1"), &id, &error),
              &error);
    assert_int_equal(content->sprites[id].views, VIEW_COUNT);
    Buffer credits = {0};
    assert_ok(os_read_file(test_path("art/credits/a.txt"), &credits, &error), &error);
    assert_contains(credits.items, "license: CC0");
    VEC_FREE(&credits);
    content_destroy(content);
    json_object_put(report);
}

TEST(a_pack_that_cannot_be_written_whole_is_left_as_it_was) {
    uint64_t before = test_file_hash(test_file("kept/a.txt", "old"));
    test_file("kept/sprites", "in the way");
    Draft draft = {0};
    buffer_print(draft_file(&draft, DRAFT_REPLACE, "a.txt"), "new");
    draft_file(&draft, DRAFT_REPLACE, "blocks/b.json");
    draft_file(&draft, DRAFT_REPLACE, "sprites/b.png");
    assert_false(draft_write(&draft, test_path("kept"), &(Error){""}));
    assert_int_equal(test_file_hash(test_path("kept/a.txt")), before);
    assert_int_equal(os_path_kind(test_path("kept/blocks")), PATH_MISSING);
    draft_free(&draft);
}

TEST(a_flipped_tile_object_takes_its_properties_as_overrides) {
    write_picture("tiles.png", 64, 32, NULL);
    const char *path = test_file(
        "town.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='tiles.png'/></tileset>"
        "<group><layer width='2' height='1'><data><tile gid='1'/><tile "
        "gid='2'/></data></layer></group>"
        "<objectgroup><object gid='2147483650' x='32' y='32' width='32' height='32'><properties>"
        "<property name='glow' value='0.5'/><property name='Hit Points' value='7'/>"
        "</properties></object></objectgroup></map>");
    Draft pack = {0};
    Error error;
    ImportRequest request = {.files = FILES(path)};
    assert_ok(import_draft_pack(test_content(), &request, &pack, &error) &&
                  draft_write(&pack, test_path("town.pack"), &error),
              &error);
    Content *content = test_content_with(test_path("town.pack"), &error);
    assert_ok(content, &error);
    Map *map = import_map(content, &request, NULL, &error);
    assert_ok(map, &error);
    assert_block(map, 1, 0, 0, "town/tile2");
    char *text = map_text(map);
    assert_contains(text, "imported/town/tile2h/object");
    assert_contains(text, "hit_points");
    assert_contains(text, "glow");
    NameId id = 0;
    assert_ok(content_require(content, KIND_SPRITE, slice_of("sprites/town/tile2h"), &id, &error),
              &error);
    assert_int_equal(content->cells.items[content->sprites[id].first].pixels[0].r, 63);
    free(text);
    map_destroy(map);
    content_destroy(content);
    draft_free(&pack);
}

TEST(tiled_data_that_unpacks_to_more_than_its_layer_is_refused) {
    Error error;
    Json *layer = tiled_parse(
        slice_of("<layer><data encoding='base64' "
                 "compression='zlib'>eJztwwEJAAAMBKHL8P3DrsdQcNVUVVXV1w/BwEgB</data></layer>"),
        &error);
    assert_ok(layer, &error);
    uint32_t *ids = tiled_ids(layer, layer, 1024, &error);
    assert_ok(ids, &error);
    assert_null(tiled_ids(layer, layer, 4, &error));
    free(ids);
    json_object_put(layer);
}

static Json *read_expected(const char *name) {
    if (!test_corpus(name))
        skip();
    Buffer text = {0};
    Error error;
    assert_ok(os_read_file(test_corpus(name), &text, &error), &error);
    Json *json = json_parse(buffer_slice(&text), &error);
    VEC_FREE(&text);
    return json;
}

static const char *corpus_path(const char *folder, const char *name) {
    char *joined = string_format("%s/%s", folder, name);
    const char *path = test_corpus(joined);
    free(joined);
    return path;
}

TEST(every_sheet_of_the_corpus_has_its_counts) {
    Json *expected = read_expected("ss13/expected.json");
    for (int rsi = 0; rsi < 2; rsi++) {
        json_object_object_foreach (json_get(expected, rsi ? "rsi" : "dmi"), name, counts) {
            IconSheet sheet;
            Error error;
            assert_ok((rsi ? rsi_read : dmi_read)(corpus_path("ss13", name), &sheet, &error),
                      &error);
            ASSERT_COUNT(counts, "states", sheet.states.count);
            ASSERT_COUNT(counts, "cells", sheet.cells);
            icon_sheet_free(&sheet);
        }
    }
    json_object_put(expected);
}

static void check_vox(const char *path, const Json *counts) {
    Buffer bytes = {0};
    Voxels voxels;
    Error error;
    assert_ok(os_read_file(path, &bytes, &error), &error);
    assert_false(vox_parse((Slice){bytes.items, bytes.count / 2}, &voxels, &error));
    assert_contains(error.message, "cut short");
    assert_ok(vox_parse(buffer_slice(&bytes), &voxels, &error), &error);
    counts = json_get(counts, "visible_only") ? json_get(counts, "visible_only") : counts;
    ASSERT_COUNT(counts, "distinct_cells", voxels.filled);
    Json *size = json_int3(int3(voxels.size.x, voxels.size.z, voxels.size.y));
    assert_string_equal(json_text(size), json_text(json_get(counts, "bounds_size")));
    json_object_put(size);
    free(voxels.cells);
    VEC_FREE(&bytes);
}

static void check_tiled(const char *path, const Json *counts) {
    Draft pack = {0};
    Json *report = json_object_new_object();
    Error error;
    Map *map = import_map(test_content(), &(ImportRequest){.files = FILES(path), .pack = &pack},
                          report, &error);
    assert_ok(map, &error);
    int cells = 0;
    for (size_t i = 0; tiled_item(counts, "tile_layers", i); i++)
        cells += (int)tiled_number(tiled_item(counts, "tile_layers", i), "non_empty");
    ASSERT_COUNT(report, "cells", cells);
    ASSERT_COUNT(report, "objects", (int)tiled_number(counts, "objects"));
    map_destroy(map);
    json_object_put(report);
    draft_free(&pack);
}

TEST(every_scene_and_tiled_map_of_the_corpus_has_its_counts) {
    Json *expected = read_expected("art/expected.json");
    json_object_object_foreach (json_get(expected, "files"), name, counts) {
        if (text_ends_with(name, ".vox"))
            check_vox(corpus_path("art", name), counts);
        else if (json_get(counts, "tile_layers"))
            check_tiled(corpus_path("art", name), counts);
    }
    json_object_put(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delays_follow_the_frames_and_uneven_ones_repeat_them),
        cmocka_unit_test(an_rsi_keeps_its_directions_and_credits_and_a_missing_png_writes_nothing),
        cmocka_unit_test(a_pack_that_cannot_be_written_whole_is_left_as_it_was),
        cmocka_unit_test(a_flipped_tile_object_takes_its_properties_as_overrides),
        cmocka_unit_test(tiled_data_that_unpacks_to_more_than_its_layer_is_refused),
        cmocka_unit_test(every_sheet_of_the_corpus_has_its_counts),
        cmocka_unit_test(every_scene_and_tiled_map_of_the_corpus_has_its_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
