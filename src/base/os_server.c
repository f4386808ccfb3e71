#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_PATH
#include "base/os_server.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static volatile sig_atomic_t hung_up;

static void note_hang_up(int number) {
    hung_up = number;
}

void os_catch_hang_up(void) {
    sigaction(SIGHUP, &(struct sigaction){.sa_handler = note_hang_up, .sa_flags = SA_RESTART},
              NULL);
}

bool os_take_hang_up(void) {
    if (!hung_up)
        return false;
    hung_up = 0;
    return true;
}

int os_allow_descriptors(int wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = CLAMP((rlim_t)wanted, limit.rlim_cur, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)MIN(limit.rlim_cur, (rlim_t)wanted);
}

uint64_t os_resident_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    const char *second = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file)
        fclose(file);
    return second ? strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

void os_address_bytes(const struct sockaddr *address, uint8_t bytes[16]) {
    if (address->sa_family == AF_INET6) {
        memcpy(bytes, &((const struct sockaddr_in6 *)address)->sin6_addr, 16);
        return;
    }
    memset(bytes, 0, 10);
    memset(bytes + 10, 0xff, 2);
    memcpy(bytes + 12, &((const struct sockaddr_in *)address)->sin_addr, 4);
}

static int keep_if(bool ok, int descriptor, const char *path, Error *error) {
    if (ok)
        return descriptor;
    error_write(error, "%s: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

// A socket's address holds about a hundred bytes, so both of these reach it through a descriptor.
int os_connect_local(const char *path, Error *error) {
    int place = open(path, O_PATH | O_CLOEXEC);
    if (place < 0)
        return keep_if(false, -1, path, error);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", place);
    int own = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    own = keep_if(own >= 0 && connect(own, (struct sockaddr *)&address, sizeof address) == 0, own,
                  path, error);
    close(place);
    return own;
}

static bool check_vacant(const char *path, Error *error) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return error_set(error, "%s is in the way, and is no socket", path);
    int other = os_connect_local(path, error);
    if (other < 0)
        return true;
    close(other);
    return error_set(error, "another server is listening at %s", path);
}

// Nobody can connect before it listens, by when it is private.
int os_listen_local(const char *path, Error *error) {
    if (!check_vacant(path, error))
        return -1;
    char *copy = string_copy(path);
    int folder = open(dirname(copy), O_PATH | O_CLOEXEC);
    free(copy);
    if (folder < 0)
        return keep_if(false, -1, path, error);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const char *fresh = address.sun_path;
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/.perigee-%ld.sock",
             folder, (long)getpid());
    unlink(fresh);
    int own = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    own = keep_if(own >= 0 && bind(own, (struct sockaddr *)&address, sizeof address) == 0 &&
                      chmod(fresh, 0600) == 0 && listen(own, 16) == 0 && rename(fresh, path) == 0,
                  own, path, error);
    unlink(fresh);
    close(folder);
    return own;
}
