// The hash is a sum over chunks, entities and bulks, so each part can be replaced when it changes.
#include "sim/hash.h"

#include "world/grid_codec.h"

#include <xxhash.h>

typedef struct Hashes {
    Table chunks, entities, bulks;
    uint64_t sum;
    Buffer bytes;
} Hashes;

void hashes_destroy(Hashes *hashes) {
    if (!hashes)
        return;
    table_free(&hashes->chunks);
    table_free(&hashes->entities);
    table_free(&hashes->bulks);
    VEC_FREE(&hashes->bytes);
    free(hashes);
}

static uint64_t take_hash(Hashes *hashes) {
    uint64_t hash = XXH3_64bits(hashes->bytes.items, hashes->bytes.count);
    hashes->bytes.count = 0;
    return hash;
}

static void replace(Hashes *hashes, Table *parts, Key key, bool exists) {
    uint64_t hash = take_hash(hashes) | 1;
    hashes->sum += (exists ? hash : 0) - table_number(parts, key);
    if (exists)
        table_set_number(parts, key, hash);
    else
        table_remove(parts, key);
}

static void encode_entity(const Sim *sim, EntityRef entity, const FieldTable *skipped,
                          Buffer *out) {
    put_unsigned(out, entity.id);
    put_slice(out, slice_of(content_name(sim->content, KIND_ARCHETYPE, entity.slot->archetype)));
    ComponentSet left = entity.slot->has;
    for (ComponentId component = 0; set_take(&left, &component);) {
        const FieldTable *table = sim->content->schema.components[component];
        if (table == skipped)
            continue;
        put_slice(out, slice_of(table->name));
        fields_encode(table, component_read(sim->entities, entity, component), fields_saved(table),
                      sim->content->names, NAMES_AS_TEXT, out);
    }
}

uint64_t sim_hash_entity(const Sim *sim, EntityRef entity, const FieldTable *skipped) {
    Buffer bytes = {0};
    encode_entity(sim, entity, skipped, &bytes);
    uint64_t hash = XXH3_64bits(bytes.items, bytes.count);
    VEC_FREE(&bytes);
    return hash;
}

uint64_t sim_hash(Sim *sim) {
    if (!sim->hashes) {
        sim->hashes = NEW(Hashes);
        grid_watch(sim->grid, WATCH_HASH);
        entities_watch(sim->entities, WATCH_HASH);
        bulks_watch(&sim->bulks, WATCH_HASH);
    }
    Hashes *hashes = sim->hashes;
    for (Cells cells; grid_take_change(sim->grid, WATCH_HASH, &cells);) {
        Int3 at = int3_shift(cells.min, CHUNK_BITS);
        replace(hashes, &hashes->chunks, int3_key(at),
                grid_encode(sim->grid, chunk_cells(at), &hashes->bytes));
    }
    for (EntityId id = 0; entities_take_change(sim->entities, WATCH_HASH, &id);) {
        EntityRef entity = sim_find(sim, id);
        if (entity.slot)
            encode_entity(sim, entity, NULL, &hashes->bytes);
        replace(hashes, &hashes->entities, key_of(id), entity.slot != NULL);
    }
    for (Bulk bulk; bulks_take_change(&sim->bulks, WATCH_HASH, &bulk);)
        replace(hashes, &hashes->bulks, bulk_key(&sim->bulks, bulk),
                bulk_encode(sim, bulk, &hashes->bytes));
    WorldState state = sim->state;
    state.map = 0; // where the world came from is not part of what it is
    fields_encode(&world_state_fields, &state, fields_saved(&world_state_fields),
                  sim->content->names, NAMES_AS_TEXT, &hashes->bytes);
    put_unsigned(&hashes->bytes, hashes->sum);
    return take_hash(hashes);
}

const Table *sim_hashed(const Sim *sim, Hashed which) {
    const Hashes *hashes = sim->hashes;
    return (const Table *[]){&hashes->chunks, &hashes->entities, &hashes->bulks}[which];
}
