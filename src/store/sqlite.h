// store/sqlite.h: a database in one file.
#pragma once
#include "store/database.h"

// `in_use` says whether it failed because another program has the file.
Database *sqlite_open(const char *path, DatabaseUse use, bool *in_use, Error *error);
// Writes all of it, as of one commit, to a file that does not exist, and leaves that unflushed.
// Another thread may go on committing meanwhile.
bool sqlite_back_up(Database *database, const char *path, Error *error);
