#include "server/archive/shelf.h"

#include "base/os.h"
#include "base/os_disk.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

// What follows the number, with 0 for any digit.
static const char pattern[] = "-0000-00-00-000000.rec";

typedef struct {
    uint64_t number, size;
    char *path;
} Shelved;

char *shelf_path(const char *folder, uint64_t number) {
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    return string_format("%s/%06" PRIu64 "-%s.rec", folder, number, date);
}

// 0 for any other file.
static uint64_t number_of(const char *name) {
    size_t digits = strspn(name, "0123456789");
    const char *rest = name + digits;
    for (size_t i = 0; i < sizeof pattern; i++)
        if (pattern[i] == '0' ? !isdigit((unsigned char)rest[i]) : rest[i] != pattern[i])
            return 0;
    return digits < 16 ? strtoull(name, NULL, 10) : 0;
}

static int compare_shelved(const void *first, const void *second) {
    const Shelved *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

bool shelf_tidy(const char *folder, uint64_t most, ShelfState *state, Error *error) {
    Strings names = {0};
    VEC(Shelved) files = {0};
    *state = (ShelfState){0};
    bool ok = os_make_folder(folder, error) && os_list_folder(folder, &names, error);
    VEC_EACH (name, &names) {
        if (!number_of(*name))
            continue;
        char *path = string_format("%s/%s", folder, *name);
        VEC_PUSH(&files, (Shelved){number_of(*name), os_file_size(path), path});
        state->bytes += files.items[state->files++].size;
    }
    VEC_SORT(&files, compare_shelved);
    VEC_EACH (file, &files) {
        state->newest = file->number;
        if (ok && state->bytes > most && state->files > 1) {
            ok = remove(file->path) == 0 || errno == ENOENT ||
                 error_set(error, "%s cannot be removed: %s", file->path, strerror(errno));
            state->bytes -= file->size;
            state->files--;
        }
        free(file->path);
    }
    VEC_FREE(&files);
    strings_free(&names);
    return ok && os_free_bytes(folder, &state->free_bytes, error);
}
