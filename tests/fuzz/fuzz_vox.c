// Any bytes are a scene or an error.
#include "fuzz/target.h"
#include "import/vox.h"

static void try_input(Slice input) {
    Error error;
    Voxels voxels;
    if (vox_parse(input, &voxels, &error))
        free(voxels.cells);
}

static void put_words(Buffer *out, const char *tag, const int32_t *words, size_t count) {
    int32_t sizes[] = {(int32_t)(count * sizeof *words), 0};
    buffer_print(out, "%s", tag);
    buffer_append(out, sizes, sizeof sizes);
    buffer_append(out, words, count * sizeof *words);
}

#define PUT_CHUNK(out, tag, ...) \
    put_words(out, tag, (int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))

static void sow(Seeds *seeds) {
    Buffer chunks = {0};
    PUT_CHUNK(&chunks, "SIZE", 3, 3, 3);
    PUT_CHUNK(&chunks, "XYZI", 2, 0x01000000, 0x07020102);
    for (int with_scene = 0; with_scene < 2; with_scene++) {
        if (with_scene) {
            PUT_CHUNK(&chunks, "nTRN", 0, 0, 1, -1, -1, 1, 0);
            PUT_CHUNK(&chunks, "nGRP", 1, 0, 1, 2);
            PUT_CHUNK(&chunks, "nSHP", 2, 0, 1, 0, 0);
        }
        Buffer *seed = seeds_add(seeds);
        buffer_append(seed, "VOX \x96\0\0\0MAIN\0\0\0\0", 16);
        buffer_append(seed, &(int32_t){(int32_t)chunks.count}, sizeof(int32_t));
        buffer_append(seed, chunks.items, chunks.count);
    }
    VEC_FREE(&chunks);
}

DEFINE_TARGET(vox);
