// server/archive/shelf.h: the folder of a server's recordings. Only files with the names that it
// gives are counted or removed, so one that is renamed is kept.
#pragma once
#include "base/error.h"

typedef struct {
    uint64_t newest; // its number, or 0
    uint64_t files, bytes;
    uint64_t free_bytes; // on its disk
} ShelfState;

// As in 000012-2027-01-02-194000.rec, by UTC. The caller frees it.
char *shelf_path(const char *folder, uint64_t number);
// Makes the folder if it is missing, and removes the oldest until the rest take no more than
// `most` bytes. The newest always stays.
bool shelf_tidy(const char *folder, uint64_t most, ShelfState *state, Error *error);
