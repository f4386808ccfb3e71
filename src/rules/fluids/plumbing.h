// rules/fluids/plumbing.h: how fluid is kept, for this folder only.
// The cells are the state. Mains follow from them, the pipes and the holders, and one sleeps only
// when a tick would leave it as it is.
#pragma once
#include "rules/fluids/fluids.h"
#include "world/haze.h"

enum { FLUID_BITS = 4 };

// 32 cells. Bit i of each plane is a bit of the number of the fluid in cell i, and 0 is empty.
typedef struct {
    uint32_t planes[FLUID_BITS];
} Word;

static inline uint32_t word_full(const Word *word) {
    return word->planes[0] | word->planes[1] | word->planes[2] | word->planes[3];
}

static inline uint32_t word_cells_of(const Word *word, NameId fluid) {
    uint32_t cells = UINT32_MAX;
    for (int bit = 0; bit < FLUID_BITS; bit++)
        cells &= fluid >> bit & 1 ? word->planes[bit] : ~word->planes[bit];
    return cells;
}

static inline NameId word_fluid_at(const Word *word, int cell) {
    NameId fluid = 0;
    for (int bit = 0; bit < FLUID_BITS; bit++)
        fluid |= (word->planes[bit] >> cell & 1) << bit;
    return fluid;
}

static inline void word_put(Word *word, uint32_t cells, NameId fluid) {
    for (int bit = 0; bit < FLUID_BITS; bit++)
        word->planes[bit] =
            fluid >> bit & 1 ? word->planes[bit] | cells : word->planes[bit] & ~cells;
}

// The cells of one holder: a piece of pipe, or an entity.
typedef struct {
    Word *words;
    uint32_t count;
} Holder;

// The pipes at one height of one chunk.
typedef struct {
    Word *lanes[LANE_COUNT]; // each is NULL, or by Z and then X
    Buffer foreign;          // what it had of the fluids of missing packs, as that was saved
} PipeLayer;

typedef struct Main Main;

// An entity's holder.
typedef struct {
    EntityId id;
    Holder holder;
    Buffer foreign;
    uint64_t joint; // a hash of what decides where it is joined
    VEC(Main *) mains;
    Main *fed; // the main that its pump feeds, or NULL
    uint32_t outlet;
    bool pumping, gauge_stale;
} Vessel;

// Which way the swaps across a link lean.
typedef enum { LEAN_NONE, LEAN_FORWARDS, LEAN_BACKWARDS, LEAN_MOSTLY_FORWARDS } Lean;

typedef struct {
    Word *from, *to;
    uint32_t to_count; // more than one is a vessel's
    uint8_t lean;
} Link;

typedef struct {
    Vessel *vessel;
    uint32_t piece;
} Joint;

// One network of pipes, and the vessels on it.
struct Main {
    Mesh *mesh;
    Word **words; // by piece
    VEC(Link) links;
    VEC(Joint) joints, feeders;
    VEC(Int3) layers;
    bool linked, driven, awake;
};

typedef struct Plumbing {
    Table layers;  // -> PipeLayer
    Table vessels; // entity -> Vessel
    VEC(Main *) mains;
    bool stale; // the mains must be worked out again
    PieceNumbers ends[2], distances[2];
} Plumbing;

// In holders.c.
Plumbing *plumbing_of(Sim *sim);
void plumbing_destroy(Sim *sim);
Word *plumbing_word(Plumbing *plumbing, Spot spot);
Vessel *plumbing_vessel(const Sim *sim, EntityId id);
Amounts holder_count(Holder holder);
// Puts fluid into the empty cells, evenly, and leaves in `cells` what did not fit.
void holder_fill(Holder holder, Amounts *cells);
// Empties it.
Amounts holder_drain(Holder holder);
// Its first fluid, or 0.
NameId holder_fluid(Holder holder);
// After its cells have changed. It wakes its mains too.
void vessel_touch(Sim *sim, Vessel *vessel);
void vessel_note(Sim *sim, EntityRef entity);
void vessel_forget(Sim *sim, EntityRef entity);

// In codec.c.
extern const BulkKind pipes_bulk, vessel_bulk;
Bulk bulk_of_vessel(const Vessel *vessel);

// In mains.c and swaps.c.
void mains_free(Plumbing *plumbing);
void mains_update(Sim *sim);
void main_link(Sim *sim, Main *main);
void main_step(Sim *sim, Main *main);

// In pumps.c and puddles.c.
void pumps_switch(Sim *sim);
void pumps_step(Sim *sim);
void puddles_spill(Sim *sim, Int3 cell, Amounts cells);
void drains_step(Sim *sim);
