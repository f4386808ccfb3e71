// net/delta.h: how an entity differs from what a client already has. Secret fields never travel.
#pragma once
#include "sim/entity_copy.h"
#include "sim/sim.h"

// Appends nothing if they look the same. Without `before`, it is the difference from the archetype.
void delta_encode(const Content *content, const EntityCopy *before, const EntityCopy *now,
                  Buffer *out);
// The same, leaving out how the values of some components have changed.
void delta_encode_but(const Content *content, const EntityCopy *before, const EntityCopy *now,
                      ComponentSet skipped, Buffer *out);
// All the values of those of `parts` that it has, whatever the client had.
void delta_encode_parts(const Sim *sim, EntityRef entity, ComponentSet parts, Buffer *out);
bool delta_apply(Sim *sim, EntityRef entity, Slice delta, Error *error);
