// base/os_files.h: putting finished files in their places.
#pragma once
#include "base/error.h"

// Flushes a file and renames it, but never over another. Both are on disk when it returns.
bool os_move_file(const char *from, const char *to, Error *error);
// The time in UTC to the millisecond, for a name that sorts by it: 20270102-193000-250. The caller
// frees it.
char *os_time_stamp(void);
// Seconds since the file was last written; or infinity, if it is missing.
double os_file_age(const char *path);
