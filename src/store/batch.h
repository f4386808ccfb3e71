// store/batch.h: what has changed in one world up to one tick. The tick only copies it; another
// thread turns it into rows.
#pragma once
#include "store/tables.h"

// A chunk or a bulk.
typedef struct {
    const char *kind; // of a bulk
    Int3 at;
    size_t start, size; // in the batch's bytes; no size means that it holds nothing
} BlobCopy;

typedef struct {
    Sim *sim;        // NULL if it needs a missing pack, or is run elsewhere
    int64_t number;  // of the world in the save
    bool unnumbered; // a shared save has yet to confirm that
    Text name;
    const Content *content;
    WorldState state;
    VEC(BlobCopy) blobs;
    Buffer bytes, entities;
} Batch;

void batch_free(Batch *batch);
// All that its world holds counts as changed.
void batch_watch(const Batch *batch);
// What was just read need not be written.
void batch_forget_changes(const Batch *batch);
void batch_copy_changes(Batch *batch);
// For changes that could not be written.
void batch_mark_again(const Batch *batch);
// It does not touch the world.
bool batch_write(const Batch *batch, Database *database, bool for_rounds, Error *error);
