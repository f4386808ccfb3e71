// net/delta.h: how an entity differs from what a client already has. Secret fields never travel.
#pragma once
#include "sim/entity_copy.h"
#include "sim/sim.h"

// Appends nothing if they look the same. Without `before`, it is the difference from the archetype.
void delta_encode(const Content *content, const EntityCopy *before, const EntityCopy *now,
                  Buffer *out);
void delta_encode_but_place(const Content *content, const EntityCopy *before, const EntityCopy *now,
                            Buffer *out);
void delta_encode_place(const Sim *sim, const Place *place, Buffer *out);
bool delta_apply(Sim *sim, EntityRef entity, Slice delta, Error *error);
