// client/groves.h: the land's things that have models, for each column of chunks around the eye.
#pragma once
#include "sim/sim.h"
#include "world/land.h"

enum { GROVE_CLIMATES = 4 };

typedef struct {
    Int3 at; // of its chunks, with a Y of 0
    bool known;
    LandThings things;
    Box box; // around their models
    uint8_t temperature[GROVE_CLIMATES][GROVE_CLIMATES], moisture[GROVE_CLIMATES][GROVE_CLIMATES];
} Grove;

// All zeros is an empty one.
typedef struct {
    Land *land;
    int32_t range, side;
    Int3 middle;
    Grove *ring;     // `side` squared, which are used again as the eye moves
    VEC(Int3) order; // the columns in range, counted from the middle one, nearest first
    size_t known;    // this many of those are, from the first
} Groves;

void groves_free(Groves *groves);
// Learns a few more of those in range, nearest first. It does nothing in a world with no land.
void groves_update(Groves *groves, const Sim *sim, Vec3 eye, int32_t range);
// The grove that is this far down the order, or NULL if it is not known yet.
const Grove *groves_nth(const Groves *groves, size_t index);
// The colour of a tint at a place; that of a mild climate where there is no grove.
Pixel groves_tint(const Groves *groves, const TintTable *tint, Int3 cell);

// The model component that an archetype starts with, or NULL.
const ModelLook *groves_look(const Sim *sim, NameId archetype);
