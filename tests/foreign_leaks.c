// Linked into perigee under the sanitizers, so that only leaks of ours are reported.
#include <dlfcn.h>

// A graphics driver that is unloaded takes its globals with it, and loses what they pointed to.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// SDL leaves D-Bus running on purpose, since other libraries may share it.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the name.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1\n";
}
// NOLINTEND(bugprone-reserved-identifier)
