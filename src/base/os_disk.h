// base/os_disk.h: the room on a disk.
#pragma once
#include "base/error.h"

// What this user may still write to the disk that the path is on.
bool os_free_bytes(const char *path, uint64_t *bytes, Error *error);
