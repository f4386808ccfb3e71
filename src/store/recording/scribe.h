// store/recording/scribe.h: turns what a recorder has gathered into files, on a thread of its own.
#pragma once
#include "store/recording/blocks.h"
#include "store/recording/snapshots.h"

typedef struct {
    BlockKind kind; // an origin begins a file, and an end closes it
    uint64_t tick;
    size_t end;            // of its bytes in the batch, which follow those of the one before
    char *path;            // of an origin
    FILE *file;            // of that path, if it is open already
    VEC(Capture) captures; // of the worlds from `first_world` on
    size_t first_world;
} Draught;

typedef struct {
    VEC(Draught) draughts;
    Buffer bytes;
} Sheaf;

// Of the file that was begun last.
typedef struct {
    uint64_t files; // that have been begun
    uint64_t size;
    bool failed;
    Error error;
} ScribeReport;

typedef struct Scribe Scribe;

Scribe *scribe_create(void);
// It must have been waited for.
void scribe_destroy(Scribe *scribe);
bool scribe_busy(Scribe *scribe);
// Returns once all that it was handed has been written. The report holds until it is handed more.
const ScribeReport *scribe_wait(Scribe *scribe);
// Takes what is in the sheaf, and leaves it empty. It must have been waited for.
void scribe_hand(Scribe *scribe, Sheaf *sheaf);
