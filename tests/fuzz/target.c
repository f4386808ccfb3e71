#include "fuzz/target.h"

#include "base/os.h"

#include <stdio.h>

#define LIST_TARGET(name) &name##_target,
const FuzzTarget *const fuzz_targets[] = {FUZZ_TARGETS(LIST_TARGET) NULL};

Buffer *seeds_add(Seeds *seeds) {
    VEC_PUSH(seeds, (Buffer){0});
    return &seeds->items[seeds->count - 1];
}

void seeds_add_text(Seeds *seeds, const char *text) {
    Buffer *seed = seeds_add(seeds);
    for (; *text; text++)
        VEC_PUSH(seed, *text == '\'' ? '"' : *text);
}

void seeds_add_file(Seeds *seeds, const char *path) {
    Error error;
    char *whole = string_format("%s/%s", PERIGEE_SOURCE_DIR, path);
    assert_ok(os_read_file(whole, seeds_add(seeds), &error), &error);
    free(whole);
}

void seeds_add_shipped(Seeds *seeds, const char *folder, size_t size) {
    VEC_EACH (file, &test_content()->files)
        if (pack_file_name(file, folder).size && file->bytes.count <= size)
            buffer_append(seeds_add(seeds), file->bytes.items, file->bytes.count);
}

void seeds_free(Seeds *seeds) {
    VEC_EACH (seed, seeds)
        VEC_FREE(seed);
    VEC_FREE(seeds);
}

const char *fuzz_file(const char *name, Slice bytes) {
    static const char *folder;
    static char path[256];
    folder = folder ? folder : test_path("");
    snprintf(path, sizeof path, "%s%s", folder, name);
    remove(path); // a file that is cut to nothing and written again is flushed to the disk
    FILE *file = fopen(path, "wb");
    assert_present(file);
    assert_true(!bytes.size || fwrite(bytes.bytes, bytes.size, 1, file) == 1);
    assert_int_equal(fclose(file), 0);
    return path;
}

void fuzz_picture(int side, Buffer *png) {
    Image image = {side, side, NEW_ARRAY(Pixel, (size_t)side * (size_t)side)};
    for (int i = 0; i < side * side; i++)
        image.pixels[i] = (Pixel){(uint8_t)(i % side), (uint8_t)(i / side), 0, UINT8_MAX};
    image_encode(&image, png);
    free(image.pixels);
}

// Assimp leaks when it refuses a file. Nothing of ours allocates through the C++ library.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the name.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libstdc++\nleak:libassimp\n";
}
// NOLINTEND(bugprone-reserved-identifier)
