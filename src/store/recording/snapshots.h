// store/recording/snapshots.h: a world as bytes, at little cost to the tick. That only captures the
// parts whose hashes have changed; another thread keeps a likeness of the world up with those.
#pragma once
#include "sim/hash.h"

// The hash of each part, as last captured. All zeros is one that has captured nothing.
typedef struct {
    Table hashes[HASHED_COUNT];
    bool any;
} Captured;

typedef struct {
    const Content *content; // which must live until the capture is absorbed
    bool afresh;            // it has every part
    Buffer head, blobs, entities;
} Capture;

Capture snapshot_capture(Sim *sim, Captured *captured);
void captured_free(Captured *captured);

// All zeros is an empty one.
typedef struct {
    Buffer head;
    Table parts[HASHED_COUNT];
} Likeness;

// It frees the capture.
void likeness_absorb(Likeness *likeness, Capture *capture);
// Appends one world.
void likeness_write(const Likeness *likeness, Buffer *out);
void likeness_free(Likeness *likeness);

// Takes one world, and checks it against its hash.
Sim *snapshot_read(Reader *reader, Rulebook rules, const Content *content, Error *error);
bool snapshot_check_hash(uint64_t now, uint64_t recorded, Error *error);
