// editor/clerk.h: autosaves and checks a sketch on another thread, once it has been left alone for
// a moment.
#pragma once
#include "base/table.h"
#include "base/workers.h"
#include "editor/sketch.h"
#include "store/map_checks.h"

typedef struct {
    Map *map;       // NULL while there is no errand
    char *autosave; // or NULL
    Flaws flaws;
    bool ok;
    Error error;
} Errand;

// All zeros is ready for use.
typedef struct {
    Workers *workers;
    Errand errand;
    bool started;           // on this sketch
    uint64_t version, seen; // of the last errand, and of the last update
    double since, due;      // when that was first seen, and when the next errand cannot wait
    bool has_flaws;         // an errand has ended
    Flaws flaws;            // those that are fresh come first
    size_t fresh;           // how many of them the first errand did not find
    Table inherited;        // what it did, by kind and cell
} Clerk;

// `autosave` is where a copy belongs, or NULL if there is nothing to lose. It fails once for each
// errand that did.
bool clerk_update(Clerk *clerk, const Sketch *sketch, const char *autosave, double now,
                  Error *error);
// Waits until it has let go of the content and its file.
void clerk_wait(Clerk *clerk);
// It is then ready for another sketch.
void clerk_free(Clerk *clerk);

static inline bool clerk_is_current(const Clerk *clerk, const Sketch *sketch) {
    return clerk->has_flaws && !clerk->errand.map && clerk->version == sketch_version(sketch);
}

bool map_write_file(const Map *map, const char *path, Error *error);
