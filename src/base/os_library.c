#include "base/os_library.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

bool os_load_library(const char *file, const char *const *names, void (**functions)(void),
                     Error *error) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (; library && *names; names++) {
        void *address = dlsym(library, *names);
        if (!address)
            return error_set(error, "%s has no %s", file, *names);
        memcpy(functions++, &address, sizeof address);
    }
    return library || error_set(error, "%s", dlerror());
}

bool os_survives(void (*trial)(void *context), void *context, unsigned seconds) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    pid_t child = fork();
    if (child == 0) {
        for (size_t i = 0; i < COUNT_OF(fatal); i++)
            signal(fatal[i], SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        alarm(seconds);
        trial(context);
        _exit(0);
    }
    int status = 0; // if no copy could be made, there is nothing against it
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}
