// server/restless.h: things that keep changing in ways which only show from close by, as litter in
// a wind or the reading of an air alarm does. Those who are near are told of each change, the
// further the more seldom, and everyone else only once it has settled.
#pragma once
#include "net/link.h"
#include "sim/entity_copy.h"

// One thing's news of this tick.
typedef struct {
    EntityId id;
    Vec3 position;
    size_t start, size; // of its message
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
// Takes a change that is of this kind, and returns whether it was.
bool restless_take(Restless *restless, const Sim *sim, const EntityCopy *before,
                   const EntityCopy *now);
// Whether some clients have missed such changes, and it is time that they were told. It is `anyway`
// when they are told something else of it.
bool restless_is_owed(const Restless *restless, EntityId id, bool anyway);
// Puts the message that catches them up.
void restless_settle(Restless *restless, const Sim *sim, EntityId id, Buffer *out);
void restless_forget(Restless *restless, EntityId id);
bool restless_is_due(const Restless *restless, const Stir *stir, Vec3 viewer);
