// Linked into perigee under the sanitizers, so that only leaks of ours are reported.
#include <dlfcn.h>

// A graphics driver that is unloaded takes its globals with it, and loses what they pointed to.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// SDL leaves D-Bus running on purpose, since other libraries may share it.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the names.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1\n";
}

// The checker guesses where the thread-local storage of a loaded driver lies, and crashes when it
// guesses wrongly (google/sanitizers issue 1322). It finds that storage without the guess.
const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
// NOLINTEND(bugprone-reserved-identifier)
