#include "store/batch.h"

#include "rules/travel/travel.h"
#include "sim/entity_copy.h"
#include "sim/worlds.h"
#include "world/grid_codec.h"

void batch_free(Batch *batch) {
    VEC_FREE(&batch->blobs);
    VEC_FREE(&batch->bytes);
    VEC_FREE(&batch->entities);
}

void batch_watch(const Batch *batch) {
    grid_watch(batch->sim->grid, WATCH_SAVE);
    entities_watch(batch->sim->entities, WATCH_SAVE);
    bulks_watch(&batch->sim->bulks, WATCH_SAVE);
}

void batch_forget_changes(const Batch *batch) {
    Sim *sim = batch->sim;
    while (grid_take_change(sim->grid, WATCH_SAVE, &(Cells){0}) ||
           entities_take_change(sim->entities, WATCH_SAVE, &(EntityId){0}) ||
           bulks_take_change(&sim->bulks, WATCH_SAVE, &(Bulk){0}))
        continue;
}

void batch_copy_changes(Batch *batch) {
    Sim *sim = batch->sim;
    text_set(&batch->name, slice_of(world_name(sim)), &(Error){""});
    batch->content = sim->content;
    batch->state = sim->state;
    batch->blobs.count = batch->bytes.count = batch->entities.count = 0;
    for (Cells cells; grid_take_change(sim->grid, WATCH_SAVE, &cells);) {
        BlobCopy chunk = {.at = int3_shift(cells.min, CHUNK_BITS), .start = batch->bytes.count};
        if (grid_encode(sim->grid, chunk_cells(chunk.at), &batch->bytes))
            chunk.size = batch->bytes.count - chunk.start;
        VEC_PUSH(&batch->blobs, chunk);
    }
    for (Bulk bulk; bulks_take_change(&sim->bulks, WATCH_SAVE, &bulk);) {
        BlobCopy copy = {bulk.kind->name, bulk.at, batch->bytes.count, 0};
        if (bulk_encode(sim, bulk, &batch->bytes))
            copy.size = batch->bytes.count - copy.start;
        VEC_PUSH(&batch->blobs, copy);
    }
    for (EntityId id = 0; entities_take_change(sim->entities, WATCH_SAVE, &id);)
        if (!entity_has(sim->entities, sim_find(sim, id), &mirrored_fields))
            entity_copy(sim->entities, id, &batch->entities);
}

void batch_mark_again(const Batch *batch) {
    Sim *sim = batch->sim;
    VEC_EACH (blob, &batch->blobs) {
        if (blob->kind)
            bulks_mark(&sim->bulks, (Bulk){bulk_kind(sim, slice_of(blob->kind)), blob->at});
        else
            grid_mark(sim->grid, WATCH_SAVE, blob->at);
    }
    for (const EntityCopy *copy = NULL; (copy = copies_next(&batch->entities, copy));)
        entities_mark(sim->entities, WATCH_SAVE, copy->id);
}

static bool write_state(const Batch *batch, Database *database, bool for_rounds, Error *error) {
    Json *json = fields_to_json(&world_state_fields, &batch->state,
                                fields_saved(&world_state_fields), batch->content->names);
    if (batch->number > 1)
        json_add_text(json, "name", batch->name.bytes);
    else if (for_rounds)
        json_add_bool(json, "rounds", true);
    bool ok = tables_put_world(database, batch->number, slice_of(json_text(json)), error);
    json_object_put(json);
    return ok;
}

static bool write_blobs(const Batch *batch, Database *database, Error *error) {
    Buffer packed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < batch->blobs.count; i++) {
        const BlobCopy *blob = &batch->blobs.items[i];
        packed.count = 0;
        if (blob->size)
            bytes_compress(&packed, (Slice){batch->bytes.items + blob->start, blob->size});
        StoredBlob row = {slice_of(blob->kind ? blob->kind : ""), blob->at, buffer_slice(&packed)};
        ok = tables_put_blob(database, batch->number, row, error);
    }
    VEC_FREE(&packed);
    return ok;
}

static bool write_entity(const Batch *batch, Database *database, const EntityCopy *copy,
                         Error *error) {
    if (!copy->archetype)
        return tables_drop_entity(database, batch->number, copy->id, error);
    Json *json = copy_to_overrides(batch->content, copy);
    StoredEntity row = {copy->id,
                        slice_of(content_name(batch->content, KIND_ARCHETYPE, copy->archetype)),
                        slice_of(json_text(json))};
    bool ok = tables_put_entity(database, batch->number, row, error);
    json_object_put(json);
    return ok;
}

bool batch_write(const Batch *batch, Database *database, bool for_rounds, Error *error) {
    bool ok =
        write_state(batch, database, for_rounds, error) && write_blobs(batch, database, error);
    for (const EntityCopy *copy = NULL; ok && (copy = copies_next(&batch->entities, copy));)
        ok = write_entity(batch, database, copy, error);
    return ok;
}
