// render/tiles.h: the tiles of a land around the eye, finer nearby, and the workers that make them
// and generate chunks. One batch is taken in a frame, so a slow renderer slows the workers.
#pragma once
#include "base/workers.h"
#include "render/coarse.h"
#include "render/shadows.h"

typedef struct NearChunk NearChunk;

typedef struct Tile {
    Int3 at;
    Relief *relief;        // NULL until it has been made
    Shadow *shadow;        // NULL until it has been cast
    uint64_t cast;         // the frame in which it was, from 1
    bool reshade;          // what is built near it has changed since
    uint64_t chosen;       // the last frame in which it was wanted
    uint8_t stale;         // a bit for each quarter that has been edited since it was made
    struct Tile *parts[4]; // the finer ones that are shown in place of its quarters, by Z and X
    // Above level 0:
    Sheaf plain, lit;
    uint64_t lit_by; // the `cast` that `lit` is from, or 0
    // At level 0, for render/nearby.h:
    VEC(NearChunk *) chunks;
    bool whole; // all of its surface has been meshed
    // The height from the eye below which each patch was hidden, in the last frame.
    float hidden[TILE_PATCHES][TILE_PATCHES];
} Tile;
typedef VEC(Tile *) TileList;

// Where the eye is, and how much it wants.
typedef struct {
    Vec3 eye, forward;
    double range, near; // on the level; within `near` there is every block
} Outlook;

typedef struct {
    Lights *lights;
    Land *land;
    Palette palette;
    Table all;    // by their places
    Table edited; // the places of the chunks that are the world's own
    uint64_t frame;
    uint64_t changed; // the last frame in which a relief came
    // From the last choice: the coarsest, of which none hides one before it; and those of level 0.
    TileList roots, near;
    double gap; // how far it is to the nearest place with nothing to show
    Workers *workers;
    VEC(struct Errand) wanted, batch;
} Tiles;

// It holds their grid's land, and takes a copy of the tints.
Tiles *tiles_create(Lights *lights, const TintTable *tints, int threads);
void tiles_destroy(Tiles *tiles);

// Takes in what the workers have finished, or waits for that.
void tiles_collect(Tiles *tiles, bool wait);
// Notes a change to the grid in one chunk. Returns false if it was only a copy coming or going.
bool tiles_note(Tiles *tiles, Cells cells);
// Starts a frame: chooses the tiles to show, asks for those that are missing and frees the rest.
void tiles_choose(Tiles *tiles, const Outlook *outlook);
// Asks for the chunks around one. Returns true if they are all loaded already.
bool tiles_fetch(Tiles *tiles, Int3 at, double urgency);
// Sets the workers to what has been asked for most urgently, if they are free.
void tiles_dispatch(Tiles *tiles);
// Whether nothing was asked for, or is being made.
bool tiles_idle(const Tiles *tiles);

// Lower is sooner: the nearest, and those in front of the eye.
double outlook_urgency(const Outlook *outlook, Int3 tile);
// The finest tile with a relief that holds that one, or NULL.
const Tile *tiles_find(const Tiles *tiles, Int3 at);
// The one that is shown at a column, or NULL.
const Tile *tiles_shown(const Tiles *tiles, Int3 cell);

// The `step`th of `count` places in a row, in an order in which none hides one before it.
static inline int outward(int step, int count, int eye) {
    int first = CLAMP(eye, 0, count - 1);
    return first + step < count ? first + step : count - 1 - step;
}
