// server/restless.h: things that keep changing in ways which only show from close by, as litter in
// a wind, the reading of an air alarm and the states of a door do. Those who are near are told of
// each change, the further the more seldom, and everyone else only once it has settled.
#pragma once
#include "net/link.h"
#include "sim/entity_copy.h"

// One thing's news of this tick.
typedef struct {
    EntityId id;
    Vec3 position;
    double range, stride; // each stride further off is one more tick between two messages
    size_t start, size;   // of its message
} Stir;

// All zeros is an empty one.
typedef struct {
    Table unsettled; // entity -> the tick by which everyone is to be told
    VEC(Stir) stirs;
    Buffer messages, delta;
    uint32_t tick;
} Restless;

void restless_free(Restless *restless);
// Begins a tick, and marks for the network those that have settled.
void restless_advance(Restless *restless, Sim *sim);
// Puts what all who know an entity are to be told of its change, which is in `delta`, and keeps the
// rest for those who are near.
void restless_put_change(Restless *restless, const Sim *sim, const EntityCopy *before,
                         const EntityCopy *now, Buffer *delta, Buffer *out);
// Ends a tick's gathering. Until a gauge settles, those beside it are told of it twice a second.
void restless_remind(Restless *restless, const Sim *sim);
void restless_forget(Restless *restless, EntityId id);
bool restless_is_due(const Restless *restless, const Stir *stir, Vec3 viewer);
