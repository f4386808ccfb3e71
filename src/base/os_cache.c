#include "base/os_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

bool os_write_lightly(const char *path, Slice bytes, Error *error) {
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes.bytes, 1, bytes.size, file) == bytes.size;
    return (file && fclose(file) == 0 && written) ||
           error_set(error, "%s: %s", path, strerror(errno));
}

void os_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

uint64_t os_last_used(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
}
