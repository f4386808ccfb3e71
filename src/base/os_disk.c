#include "base/os_disk.h"

#include <errno.h>
#include <sys/statvfs.h>

bool os_free_bytes(const char *path, uint64_t *bytes, Error *error) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    *bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    return true;
}
