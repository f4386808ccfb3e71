// sim/bulk.h: state that is too dense and too restless for blocks or components, such as the air in
// each cell. Its family keeps it, and hands it over as bytes for saves, recordings and the hash.
#pragma once
#include "world/grid.h"

typedef struct Sim Sim;

typedef struct {
    const char *name;
    // Appends what is at a place, with names spelled out. Returns whether there is anything.
    bool (*encode)(const Sim *sim, Int3 at, Buffer *out);
    // Reads that into a world that has its blocks and entities. Mistakes fail the reader.
    void (*decode)(Sim *sim, Int3 at, Reader *reader);
} BulkKind;

typedef struct {
    const BulkKind *kind;
    Int3 at; // what this means is up to the kind
} Bulk;

typedef struct {
    Table marks; // every bulk there has been -> the watchers that have it in their list
    VEC(const BulkKind *) kinds;
    uint8_t watched;
    VEC(Bulk) changes[WATCH_COUNT];
} Bulks;

void bulks_free(Bulks *bulks);
// Call it after any change.
void bulks_mark(Bulks *bulks, Bulk bulk);
// Starts keeping marks for a watcher. Everything counts as changed.
void bulks_watch(Bulks *bulks, Watcher watcher);
bool bulks_take_change(Bulks *bulks, Watcher watcher, Bulk *bulk);

Key bulk_key(const Bulks *bulks, Bulk bulk);
Bulk bulk_of_key(const Bulks *bulks, Key key);
// NULL if no family has that kind.
const BulkKind *bulk_kind(const Sim *sim, Slice name);

// The bytes say which bulk they are. Returns whether it holds anything.
bool bulk_encode(const Sim *sim, Bulk bulk, Buffer *out);
bool bulk_decode(Sim *sim, Slice bytes, Error *error);
