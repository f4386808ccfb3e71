// sim/worlds.h: the worlds of one save. They tick together and draw on one run of entity numbers.
// The first owns the rest, so whatever is handed a world can reach them all.
#pragma once
#include "sim/sim.h"

typedef VEC(Sim *) Sims;

// Whoever hosts the worlds. It comes last in a tick, and may replace them all.
typedef struct Keeper {
    void (*after_tick)(struct Keeper *self, Sim *first);
} Keeper;

// Is told what has just run, so that it can keep time. Nothing comes back from it.
typedef struct Meter {
    // The family at that place in the rulebook; or, one past the last, a tick's scripts.
    void (*stepped)(struct Meter *self, size_t family);
    // Before and after each call of a pack's Lua.
    void (*script_begins)(struct Meter *self);
    void (*script_ends)(struct Meter *self, const char *pack);
} Meter;

typedef struct Worlds {
    // Is told who did what, as rules/staff/blame.h describes; or NULL.
    struct Blotter *blotter;
    Sims sims;       // in the order that they were made
    Strings dormant; // the names of those that are kept in the save for a missing pack
    // Runs once they have all ticked, and may submit commands and add worlds. A replay has none.
    void (*after_tick)(Sim *first);
    Keeper *keeper;        // or NULL; it is called by that
    struct Abroad *abroad; // what the save knows of worlds that are run elsewhere; or NULL
    Meter *meter;          // or NULL
} Worlds;

static inline const Sims *worlds_of(const Sim *any) {
    return &any->worlds->sims;
}

static inline Sim *worlds_first(const Sim *any) {
    return any->worlds->sims.items[0];
}

// Of worlds that each stand alone. It leaves the list empty.
void sims_destroy(Sims *sims);
// Takes over a world that was alone, and tells the first one's observers.
void worlds_add(Sim *any, Sim *world);
// Gives the first one's scripts to each of the others that has none.
bool worlds_share_scripts(Sim *any, Error *error);
// After one has given out entity numbers, keeps the others from giving the same.
void worlds_share_numbers(const Sim *sim);

// Its own name, or else its kind's.
const char *world_name(const Sim *sim);
// These two are NULL if there is none.
Sim *worlds_find(const Sim *any, Slice name);
Sim *worlds_holding(const Sim *any, EntityId entity);
// With one world, it is that one's hash.
uint64_t worlds_hash(const Sim *any);
