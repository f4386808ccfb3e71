#include "base/os.h"

#include "base/random.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static bool failed(Error *error, const char *path) {
    return error_set(error, "%s: %s", path, strerror(errno));
}

PathKind os_path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE;
}

uint64_t os_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

int64_t os_file_time(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

bool os_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool read_all(FILE *file, const char *path, Buffer *out, Error *error) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return failed(error, path);
    size_t step = MAX((size_t)status.st_size, 4096);
    out->count = 0;
    while (step <= FILE_SIZE_LIMIT && out->count <= FILE_SIZE_LIMIT) {
        if (feof(file))
            return true;
        VEC_RESERVE(out, step + 2);
        out->count += fread(out->items + out->count, 1, step + 1, file);
        out->items[out->count] = '\0';
        if (ferror(file))
            return failed(error, path);
    }
    return error_set(error, "%s: larger than the limit of %zu MiB", path, FILE_SIZE_LIMIT >> 20);
}

int os_claim(const char *path) {
    int claim = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (claim < 0 || flock(claim, LOCK_EX | LOCK_NB) == 0)
        return claim;
    close(claim);
    return -1;
}

void os_release(int claim) {
    if (claim >= 0)
        close(claim);
}

bool os_read_file(const char *path, Buffer *out, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return failed(error, path);
    bool ok = read_all(file, path, out, error);
    fclose(file);
    return ok;
}

static bool write_and_close(int descriptor, Slice bytes, bool sync) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool ok = (!bytes.size || fwrite(bytes.bytes, bytes.size, 1, file) == 1) && fflush(file) == 0 &&
              (!sync || fsync(descriptor) == 0);
    return fclose(file) == 0 && ok;
}

bool os_write_file(const char *path, Slice bytes, FileAccess access, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) // renaming would replace a device
        return write_and_close(open(path, O_WRONLY), bytes, false) || failed(error, path);
    char *partial = string_format("%s.%ld.partial", path, (long)getpid());
    int descriptor =
        open(partial, O_WRONLY | O_CREAT | O_EXCL, access == FILE_PRIVATE ? 0600 : 0666);
    bool ok = (write_and_close(descriptor, bytes, true) && rename(partial, path) == 0) ||
              failed(error, path);
    if (!ok)
        unlink(partial);
    free(partial);
    return ok;
}

bool os_make_folder(const char *path, Error *error) {
    char *prefix = string_format("%s/", path);
    bool ok = true;
    for (char *slash = strchr(prefix + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = os_path_kind(prefix) == PATH_FOLDER || mkdir(prefix, 0777) == 0 || errno == EEXIST ||
             failed(error, prefix);
        *slash = '/';
    }
    free(prefix);
    return ok;
}

bool os_list_folder(const char *path, Strings *names, Error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return failed(error, path);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.')
            VEC_PUSH(names, string_copy(entry->d_name));
    closedir(folder);
    strings_sort(names);
    return true;
}

static uint64_t stamp_of(const char *path, int depth) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (!S_ISDIR(status.st_mode))
        return random_mix((uint64_t)status.st_mtim.tv_sec * 1000000007 +
                          (uint64_t)status.st_mtim.tv_nsec) +
               (uint64_t)status.st_size;
    Strings names = {0};
    uint64_t stamp = 0;
    if (depth && os_list_folder(path, &names, &(Error){""})) {
        VEC_EACH (name, &names) {
            char *inner = string_format("%s/%s", path, *name);
            stamp =
                random_mix(stamp + XXH3_64bits(*name, strlen(*name)) + stamp_of(inner, depth - 1));
            free(inner);
        }
    }
    strings_free(&names);
    return stamp;
}

uint64_t os_path_stamp(const char *path) {
    return stamp_of(path, 8);
}

char *os_whole_path(const char *path) {
    char *whole = realpath(path, NULL);
    return whole ? whole : string_copy(path);
}

char *os_program_path(void) {
    return os_whole_path("/proc/self/exe");
}

static char *place_in(UserFolder folder, const char *name, Error *error) {
    static const struct {
        const char *variable, *usual;
    } folders[] = {[FOLDER_DATA] = {"XDG_DATA_HOME", ".local/share"},
                   [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
                   [FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state"},
                   [FOLDER_CACHE] = {"XDG_CACHE_HOME", ".cache"}};
    const char *chosen = getenv(folders[folder].variable), *home = getenv("HOME");
    if (chosen && *chosen)
        return string_format("%s/perigee/%s", chosen, name);
    if (home && *home)
        return string_format("%s/%s/perigee/%s", home, folders[folder].usual, name);
    error_write(error, "no folder for your data: set HOME or %s", folders[folder].variable);
    return NULL;
}

char *os_data_path(const char *name, Error *error) {
    return os_user_path(FOLDER_DATA, name, error);
}

char *os_user_path(UserFolder folder, const char *name, Error *error) {
    char *path = place_in(folder, name, error);
    if ((folder == FOLDER_CONFIG || folder == FOLDER_STATE) &&
        (!path || os_path_kind(path) == PATH_MISSING)) {
        char *in_data = place_in(FOLDER_DATA, name, error);
        if (in_data && (!path || os_path_kind(in_data) == PATH_FILE)) {
            free(path);
            path = in_data;
        } else {
            free(in_data);
        }
    }
    if (!path)
        return NULL;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    bool made = os_make_folder(path, error);
    *slash = '/';
    if (made)
        return path;
    free(path);
    return NULL;
}

double os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_sleep(double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)(seconds * 1e9) % 1000000000}, NULL);
}

int os_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)MAX(cores, 1);
}

void os_give_way(void) {
#ifdef __linux__ // elsewhere, this would be the whole process
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
#endif
}

uint64_t os_random(void) {
    uint64_t value = 0;
    if (getentropy(&value, sizeof value) != 0)
        abort();
    return value;
}

bool os_input_is_terminal(void) {
    return isatty(STDIN_FILENO);
}

static volatile sig_atomic_t stop_asked;

static void note_stop(int number) {
    stop_asked = number;
}

void os_catch_stop(void) {
    // Without SA_RESTART, a wait for input ends too.
    struct sigaction action = {.sa_handler = note_stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hang_up; // nohup has it ignored, which must stay so
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool os_stop_asked(void) {
    return stop_asked;
}

bool os_take_interrupt(void) {
    if (stop_asked != SIGINT)
        return false;
    stop_asked = 0;
    return true;
}

void os_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void os_tune_socket(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){16384}, sizeof(int));
}

// Returns 0 once it is connected, or else why not.
static int await_connection(int descriptor, double seconds, const atomic_bool *cancelled) {
    struct pollfd watch = {.fd = descriptor, .events = POLLOUT};
    for (double end = os_seconds() + seconds; poll(&watch, 1, 50) <= 0;) {
        if (os_stop_asked() || (cancelled && *cancelled))
            return ECANCELED;
        if (os_seconds() >= end)
            return ETIMEDOUT;
    }
    int cause = 0;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    return cause;
}

int os_connect(const struct sockaddr *address, size_t size, double seconds,
               const atomic_bool *cancelled, Error *error) {
    int descriptor = socket(address->sa_family, SOCK_STREAM, 0);
    bool begun = descriptor >= 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 &&
                 (connect(descriptor, address, (socklen_t)size) == 0 || errno == EINPROGRESS);
    int cause = begun ? await_connection(descriptor, seconds, cancelled) : errno;
    if (!cause) {
        os_tune_socket(descriptor);
        return descriptor;
    }
    error_write(error, "%s", strerror(cause));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

int os_socket_port(int socket) {
    struct sockaddr_in6 address = {0}; // an IPv4 address has its port in the same place
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void os_remove_folder(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *os_temporary_folder(Error *error) {
    const char *parent = getenv("TMPDIR");
    char *path = string_format("%s/perigee-XXXXXX", parent && *parent ? parent : "/tmp");
    if (mkdtemp(path))
        return path;
    failed(error, path);
    free(path);
    return NULL;
}

void os_set_environment(const char *name, const char *value) {
    setenv(name, value, 1);
}
