#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool make_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool process_start(Process *process, const char *const *arguments, bool errors_too, Error *error) {
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    int cause = make_pipe(input) && make_pipe(output) ? 0 : errno;
    pid_t id = 0;
    if (!cause) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
        if (errors_too)
            posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
        cause = posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(input[0]);
    close(output[1]);
    *process = cause ? (Process){0, -1, -1} : (Process){id, input[1], output[0]};
    if (!cause)
        return true;
    close(input[1]);
    close(output[0]);
    return error_set(error, "%s: %s", arguments[0], strerror(cause));
}

bool process_write(const Process *process, Slice bytes) {
    return write(process->input, bytes.bytes, bytes.size) == (ssize_t)bytes.size;
}

static bool read_some(int descriptor, Buffer *out, double seconds) {
    enum { STEP = 1 << 16 };
    VEC_RESERVE(out, STEP + 1);
    bool ready =
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)(seconds * 1000)) > 0;
    ssize_t size = ready ? read(descriptor, out->items + out->count, STEP) : 0;
    out->count += (size_t)MAX(size, 0);
    out->items[out->count] = '\0';
    return !ready || size > 0;
}

bool os_read_input(Buffer *out, double seconds) {
    return read_some(STDIN_FILENO, out, seconds);
}

bool process_read(const Process *process, Buffer *out, double seconds) {
    return read_some(process->output, out, seconds);
}

void process_stop(const Process *process, bool at_once) {
    if (process->id > 0)
        kill(process->id, at_once ? SIGKILL : SIGTERM);
}

void process_end_input(Process *process) {
    if (process->input >= 0)
        close(process->input);
    process->input = -1;
}

int process_wait(Process *process) {
    if (process->id <= 0)
        return -1;
    process_end_input(process);
    int status = 0;
    waitpid(process->id, &status, 0);
    close(process->output);
    *process = (Process){0, -1, -1};
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
