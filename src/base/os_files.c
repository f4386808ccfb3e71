#include "base/os_files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool flush(const char *path) {
    int descriptor = open(path, O_RDONLY);
    bool ok = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}

// Not every file system has links, so the name is taken by an empty file first.
bool os_move_file(const char *from, const char *to, Error *error) {
    if (!flush(from))
        return error_set(error, "%s: %s", from, strerror(errno));
    int taken = open(to, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (taken < 0 || close(taken) != 0 || rename(from, to) != 0) {
        error_write(error, "%s: %s", to, strerror(errno));
        if (taken >= 0)
            unlink(to);
        return false;
    }
    const char *slash = strrchr(to, '/');
    char *folder = string_format("%.*s.", slash ? (int)(slash + 1 - to) : 0, to);
    flush(folder);
    free(folder);
    return true;
}

char *os_time_stamp(void) {
    struct timespec now = {0};
    struct tm parts;
    char text[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &parts));
    return string_format("%s-%03ld", text, now.tv_nsec / 1000000);
}

double os_file_age(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? difftime(time(NULL), status.st_mtime) : INFINITY;
}
