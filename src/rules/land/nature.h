// rules/land/nature.h: the parts of the land family, for this folder only. All of this is a cache.
#pragma once
#include "rules/land/land.h"
#include "world/land.h"

typedef struct Nature {
    Table wild;         // cell -> the wild entity that the land put there
    Table awake;        // the columns of chunks whose things have been made
    Table kept;         // for one step at a time
    EntityIds noted;    // wild entities that may have been moved
    bool retiring;      // so that what is removed is not counted as taken
    VEC(Int3) people;   // the chunks that they are in
    VEC(Int3) restless; // cells that water may run into, or plants with nothing under them
    Chunk *original;    // the last chunk that was generated afresh, to see what was dug
    size_t trim_at;     // copies of chunks
    LandThings things;
} Nature;

Nature *nature_of(Sim *sim);

// In wild.c.
void wild_step(Sim *sim);
void wild_note(Sim *sim, EntityRef entity);
void wild_removing(Sim *sim, EntityRef entity);
void wild_settle(Sim *sim);
// After the blocks of a box have changed.
void wild_disturb(Sim *sim, Cells cells);
// Before the land is replaced: what stands in touched chunks becomes the world's own, and the rest
// is taken back.
void wild_uproot(Sim *sim);
// And after: nothing of the new land stands in those chunks.
void wild_keep_out(Sim *sim);

// In water.c.
void water_disturb(Sim *sim, Cells cells);
void water_step(Sim *sim);
