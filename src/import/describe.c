// Puts an importer's report into words.
#include "import/import.h"

#include <inttypes.h>

enum { PATHS_SHOWN = 10 };

typedef struct {
    const char *path;
    int64_t count;
} PathCount;

static int compare_counts(const void *first, const void *second) {
    const PathCount *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->path, b->path);
}

static int item_of(const Json *list, size_t index) {
    return json_object_get_int(json_object_array_get_idx(list, index));
}

static void describe_levels(const Json *levels, int level, Buffer *out) {
    size_t count = json_object_array_length(levels);
    if (count == 1) {
        buffer_print(out, "Level %d is the file's only level.\n", level);
        return;
    }
    buffer_print(out, "This is level %d; the file has levels", level);
    for (size_t i = 0; i < count; i++)
        buffer_print(out, "%s %d", i ? "," : "", item_of(levels, i));
    buffer_print(out, ". Choose another with --level.\n");
}

static void describe_unmapped(const Json *unmapped, Buffer *out) {
    VEC(PathCount) paths = {0};
    int64_t total = 0;
    json_object_object_foreach (unmapped, path, count) {
        VEC_PUSH(&paths, (PathCount){path, json_object_get_int64(count)});
        total += json_object_get_int64(count);
    }
    VEC_SORT(&paths, compare_counts);
    if (paths.count)
        buffer_print(out, "Without a mapping, on all levels: %" PRId64 " of %zu type%s.\n", total,
                     paths.count, paths.count == 1 ? "" : "s");
    else
        buffer_print(out, "Everything in the file has a mapping.\n");
    for (size_t i = 0; i < MIN(paths.count, PATHS_SHOWN); i++)
        buffer_print(out, "%7" PRId64 " %s\n", paths.items[i].count, paths.items[i].path);
    if (paths.count > PATHS_SHOWN)
        buffer_print(out, "        and %zu more, which --json lists.\n", paths.count - PATHS_SHOWN);
    VEC_FREE(&paths);
}

void import_describe(const Json *report, Buffer *out) {
    const Json *size = json_get(report, "map_size"), *levels = json_get(report, "levels");
    const Json *unmapped = json_get(report, "unmapped");
    int entities = json_object_get_int(json_get(report, "entities"));
    int unused = json_object_get_int(json_get(report, "unused_keys"));
    buffer_print(out, "The map is %d by %d blocks and %d high, with %d %s.\n",
                 item_of(size, AXIS_X), item_of(size, AXIS_Z), item_of(size, AXIS_Y), entities,
                 entities == 1 ? "entity" : "entities");
    if (levels)
        describe_levels(levels, json_object_get_int(json_get(report, "level")), out);
    // A file that ends between two grid blocks is a valid, smaller map; this is the only sign.
    if (unused)
        buffer_print(out, "No tile uses %d of the file's keys; check that it was not cut short.\n",
                     unused);
    if (unmapped)
        describe_unmapped(unmapped, out);
}
