#include "client/joining/pack_cache.h"

#include "base/os.h"
#include "base/os_cache.h"

#include <stdio.h>

// What a file takes of a disk besides its bytes, at worst.
enum { BLOCK_SIZE = 4096 };

typedef struct {
    char *path;
    uint64_t used, cost;
} Kept;

static char *path_of(const PackCache *cache, Digest digest) {
    return string_format("%s/%s", cache->folder, digest_spelled(digest).digits);
}

char *pack_cache_find(const PackCache *cache, Digest digest, size_t size) {
    if (!cache->folder)
        return NULL;
    char *path = path_of(cache, digest);
    Buffer bytes = {0};
    bool found = os_file_size(path) == size && os_read_file(path, &bytes, &(Error){""}) &&
                 bytes.count == size;
    Digest actual = digest_of(buffer_slice(&bytes));
    char *copy = NULL; // no larger than it need be
    if (found && digest_is(&digest, digest_slice(&actual))) {
        os_touch(path);
        copy = memory_copy(bytes.items, size);
    }
    VEC_FREE(&bytes);
    free(path);
    return copy;
}

static int compare_newest_first(const void *first, const void *second) {
    const Kept *a = first, *b = second;
    return (a->used < b->used) - (a->used > b->used);
}

void pack_cache_make_room(const PackCache *cache, size_t count, size_t total) {
    Strings names = {0};
    VEC(Kept) files = {0};
    if (cache->folder)
        os_list_folder(cache->folder, &names, &(Error){""});
    VEC_EACH (name, &names) {
        if (!fingerprint_read(slice_of(*name), &(Fingerprint){""}))
            continue;
        char *path = string_format("%s/%s", cache->folder, *name);
        VEC_PUSH(&files, (Kept){path, os_last_used(path), os_file_size(path) + BLOCK_SIZE});
    }
    VEC_SORT(&files, compare_newest_first);
    uint64_t taken = total + count * BLOCK_SIZE;
    VEC_EACH (file, &files) {
        taken += file->cost;
        if (taken > cache->limit)
            remove(file->path);
        free(file->path);
    }
    VEC_FREE(&files);
    strings_free(&names);
}

void pack_cache_keep(PackCache *cache, Digest digest, Slice bytes) {
    if (!cache->folder)
        return;
    Error error;
    char *path = path_of(cache, digest);
    if (!os_make_folder(cache->folder, &error) || !os_write_lightly(path, bytes, &error)) {
        log_line("perigee: %s, so these packs will be fetched again next time", error.message);
        remove(path);
        cache->folder = NULL;
    }
    free(path);
}
