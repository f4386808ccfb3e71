// server/prefetch.h: generates the land around players on another thread, before the tick needs it.
// A chunk is the same whoever makes it and whenever, so this changes nothing but how long ticks
// take.
#pragma once
#include "sim/sim.h"

typedef struct Prefetch Prefetch;

Prefetch *prefetch_create(void);
// The grid that it last worked for must still be there.
void prefetch_destroy(Prefetch *prefetch);
// Takes in what is ready, and starts on what is missing. It never waits.
void prefetch_update(Prefetch *prefetch, Sim *sim);
