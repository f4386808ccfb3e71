// store/save_copy.h: copies of whole saves, between files and databases. They need no packs, and
// check every row as it passes. A place is a path or a URL.
#pragma once
#include "base/error.h"

// Never over a save or a file that is there, and it leaves nothing behind if it fails.
bool save_copy(const char *from, const char *to, Error *error);
// The same, to a file that may be left half written.
bool save_copy_rows(const char *from, const char *path, Error *error);
// Reads all of it.
bool save_check(const char *place, Error *error);
// Puts a backup in a save's place, unless it is damaged or the save is in use. `kept` says where
// what was there is now, or is NULL if there was nothing; the caller frees it.
bool save_restore(const char *backup, const char *place, char **kept, Error *error);
