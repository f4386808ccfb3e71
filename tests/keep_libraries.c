// Linked into perigee under the sanitizers. A graphics driver that is unloaded takes its globals
// with it, and what they pointed to would then be reported as our leak.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
