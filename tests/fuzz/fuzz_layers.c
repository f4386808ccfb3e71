// A PNG layer of a map. Whatever imports must make a map that saves and reads back.
#include "fuzz/target.h"
#include "import/formats.h"
#include "import/map_checks.h"

// A changed PNG fails its checksum, so any other input is taken as a width and then pixels.
static void try_input(Slice input) {
    static ImportTables tables;
    Error error;
    if (!tables.listings.count)
        assert_ok(tables_add_packs(&tables, test_content(), &error), &error);
    Buffer png = {0};
    int width = input.size ? (uint8_t)input.bytes[0] % 16 + 1 : 1;
    if (input.size > (size_t)width * sizeof(Pixel) && input.bytes[0] != '\x89') {
        int height = (int)((input.size - 1) / sizeof(Pixel)) / width;
        image_encode(&(Image){width, height, (Pixel *)(input.bytes + 1)}, &png);
        input = buffer_slice(&png);
    }
    char *path = (char *)fuzz_file("layer.png", input);
    Json *report = json_object_new_object();
    Map *map = layers_import(test_content(), &tables, &(Strings){(char *[]){path, path}, 2, 2},
                             report, &error);
    if (map && is_quick_to_save(map)) {
        spawn_point_ensure(map);
        assert_survives_saving(map);
    }
    map_destroy(map);
    json_object_put(report);
    VEC_FREE(&png);
}

static void sow(Seeds *seeds) {
    buffer_append(seeds_add(seeds), "\1\xff\xff\xff\xff\xff\0\0\xff\0\0\0\0\0\xff\0\xff", 17);
    fuzz_picture(2, seeds_add(seeds));
}

DEFINE_TARGET(layers);
