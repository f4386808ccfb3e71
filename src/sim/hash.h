// sim/hash.h: one number for the whole state of a world.
#pragma once
#include "sim/sim.h"

// Depends on the state alone, not on how it came about or on the numbers that names were given.
// After the first call it costs only what has changed.
uint64_t sim_hash(Sim *sim);
// As of the last sim_hash: the hash of each chunk, entity or bulk that holds anything, by its key.
typedef enum { HASHED_CHUNKS, HASHED_ENTITIES, HASHED_BULKS, HASHED_COUNT } Hashed;
const Table *sim_hashed(const Sim *sim, Hashed which);
// The hash of one entity, less one of its components.
uint64_t sim_hash_entity(const Sim *sim, EntityRef entity, const FieldTable *skipped);
void hashes_destroy(struct Hashes *hashes);
