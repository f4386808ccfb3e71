// base/os_library.h: libraries that are loaded only when they are needed, and trying them out.
#pragma once
#include "base/error.h"

// Finds each function of `names`, which ends with NULL. The library stays loaded.
bool os_load_library(const char *file, const char *const *names, void (**functions)(void),
                     Error *error);
// Whether a copy of this process gets through `trial` within that time and without crashing.
// Nothing that it does reaches this process, which must have no other threads.
bool os_survives(void (*trial)(void *context), void *context, unsigned seconds);
