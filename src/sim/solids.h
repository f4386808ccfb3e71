// sim/solids.h: finds the entities that have a shape by where they are, however large.
#pragma once
#include "world/slabs.h"

typedef struct {
    EntityId id;
    Box bounds;
    size_t count;
    Slab slabs[]; // one for each part of its shape
} Solid;

// All zeros is an empty one.
typedef struct {
    Table by_entity;
    Table bins; // a cube of cells -> those that reach into it, in the order of their numbers
} Solids;

void solids_free(Solids *solids);
// Adds an entity or moves it. With no slabs, takes it out.
void solids_put(Solids *solids, EntityId id, const Slab *slabs, size_t count);

static inline const Solid *solids_find(const Solids *solids, EntityId id) {
    return table_pointer(&solids->by_entity, key_of(id));
}

// Visits those whose bounds meet a box, each once, in an order that depends on nothing else. None
// may be put meanwhile.
typedef struct {
    const Solids *solids;
    Box box;
    Cells bins;
    Int3 at;
    const struct SolidBin *bin;
    size_t next;
} SolidSearch;

SolidSearch solids_near(const Solids *solids, Box box);
// NULL after the last.
const Solid *solids_next(SolidSearch *search);

typedef struct {
    EntityId id; // 0 if nothing was hit
    double distance;
} SolidHit;

// The first that a ray enters within `reach`, other than `skipped`.
SolidHit solids_ray(const Solids *solids, Vec3 from, Vec3 direction, double reach,
                    EntityId skipped);
