// Puts an importer's report into words.
#include "import/import.h"

#include "import/dmm_report.h"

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

static int count_of(const Json *report, const char *key) {
    return json_object_get_int(json_get(report, key));
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void describe_list(const Json *list, const char *start, const char *between, const char *end,
                          Buffer *out) {
    size_t count = list ? json_object_array_length(list) : 0;
    for (size_t i = 0; i < count; i++)
        buffer_print(out, "%s%s%s", i ? between : start,
                     json_object_get_string(json_object_array_get_idx(list, i)),
                     i + 1 < count ? "" : end);
}

static void describe_art(const Json *report, Buffer *out) {
    int states = count_of(report, "states"), cells = count_of(report, "cells"),
        pieces = count_of(report, "pieces");
    if (states)
        buffer_print(out, "%d state%s with %d picture%s.\n", states, plural(states), cells,
                     plural(cells));
    if (pieces)
        buffer_print(out, "%d triangles in %d piece%s.\n", count_of(report, "triangles"), pieces,
                     plural(pieces));
    describe_list(json_get(report, "animations"), "Animations: ", ", ", ".\n", out);
    const Json *archetypes = json_get(report, "archetypes");
    buffer_print(
        out, "To see it, play with this folder as a --pack, and in the console: spawn %s X Y Z\n",
        json_object_get_string(
            json_object_array_get_idx(archetypes, json_object_array_length(archetypes) - 1)));
}

static void describe_map(const Json *report, Buffer *out) {
    const Json *size = json_get(report, "map_size"), *levels = json_get(report, "levels");
    const Json *unmapped = json_get(report, "unmapped");
    int entities = json_object_get_int(json_get(report, "entities"));
    int unused = json_object_get_int(json_get(report, "unused_keys"));
    buffer_print(out, "The map is %d by %d blocks and %d high, with %d %s.\n",
                 item_of(size, AXIS_X), item_of(size, AXIS_Z), item_of(size, AXIS_Y), entities,
                 entities == 1 ? "entity" : "entities");
    if (levels)
        dmm_describe(report, out);
    if (json_get(report, "level"))
        describe_levels(levels, json_object_get_int(json_get(report, "level")), out);
    // A file that ends between two grid blocks is a valid, smaller map; this is the only sign.
    if (unused)
        buffer_print(out, "No tile uses %d of the file's keys; check that it was not cut short.\n",
                     unused);
    if (unmapped)
        describe_unmapped(unmapped, out);
}

void import_describe(const Json *report, Buffer *out) {
    (json_get(report, "map_size") ? describe_map : describe_art)(report, out);
    if (json_get(report, "pack"))
        buffer_print(out, "Keep %s beside it, where --map finds it.\n",
                     json_object_get_string(json_get(report, "pack")));
    describe_list(json_get(report, "notes"), "", "\n", "\n", out);
}
