// base/os_cache.h: files that may be lost, and so are not worth waiting on the disk for.
#pragma once
#include "base/error.h"

// A crash may leave it cut short.
bool os_write_lightly(const char *path, Slice bytes, Error *error);
// Makes now the time that it was last used.
void os_touch(const char *path);
// Nanoseconds, on the calendar's clock; or 0 if it is missing.
uint64_t os_last_used(const char *path);
