// store/stored_entity.h: an entity as saves and recordings hold it, by names alone.
#pragma once
#include "sim/sim.h"

typedef struct {
    EntityId id;
    Slice archetype;
    Slice overrides; // JSON: how it differs from its archetype
} StoredEntity;

// Fails, changing nothing, if it uses a name that the content does not have.
bool stored_entity_restore(Sim *sim, StoredEntity stored, Error *error);
// The same, from overrides that were never text.
bool stored_entity_make(Sim *sim, EntityId id, Slice archetype, const Json *overrides,
                        Error *error);
