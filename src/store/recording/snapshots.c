// A world is its state, name and hash, the number of its parts, and then each part's sort and
// bytes. Names are spelled out, so a recording can be rerun against changed content to find where
// that first matters.
#include "store/recording/snapshots.h"

#include "sim/entity_copy.h"
#include "sim/ground.h"
#include "store/stored_entity.h"
#include "world/grid_codec.h"

#include <inttypes.h>

// In the order that they are loaded. The land says what the chunks' emptiness means.
typedef enum { PART_LAND, PART_CHUNK, PART_ENTITY, PART_BULK, PART_SORT_COUNT } PartSort;

typedef struct {
    PartSort sort;
    Key key;
    size_t size;
    char bytes[];
} Part;

// No bytes mean that it is gone.
static void put_blob(Capture *capture, PartSort sort, Key key, Slice bytes) {
    put_unsigned(&capture->blobs, sort);
    put_unsigned(&capture->blobs, key.low);
    put_unsigned(&capture->blobs, key.high);
    put_slice(&capture->blobs, bytes);
}

static void capture_part(const Sim *sim, Hashed which, Key key, Capture *capture, Buffer *room) {
    room->count = 0;
    if (which == HASHED_ENTITIES) {
        entity_copy(sim->entities, key.low, &capture->entities);
    } else if (which == HASHED_CHUNKS) {
        grid_encode(sim->grid, chunk_cells(int3_from_key(key)), room);
        put_blob(capture, PART_CHUNK, key, buffer_slice(room));
    } else {
        Bulk bulk = bulk_of_key(&sim->bulks, key);
        bulk_encode(sim, bulk, room);
        put_blob(capture, bulk.kind == &land_bulk ? PART_LAND : PART_BULK, key, buffer_slice(room));
    }
}

static void capture_losses(const Table *now, Table *before, Hashed which, Capture *capture) {
    static const PartSort sorts[HASHED_COUNT] = {PART_CHUNK, PART_ENTITY, PART_BULK};
    VEC(Key) lost = {0};
    TABLE_EACH (entry, before)
        if (!table_find(now, entry->key))
            VEC_PUSH(&lost, entry->key);
    VEC_EACH (key, &lost) {
        put_blob(capture, sorts[which], *key, (Slice){0});
        table_remove(before, *key);
    }
    VEC_FREE(&lost);
}

Capture snapshot_capture(Sim *sim, Captured *captured) {
    Capture capture = {.content = sim->content, .afresh = !captured->any};
    captured->any = true;
    fields_encode(&world_state_fields, &sim->state, fields_saved(&world_state_fields),
                  sim->content->names, NAMES_AS_TEXT, &capture.head);
    put_slice(&capture.head, slice_of(sim->name.bytes));
    put_unsigned(&capture.head, sim_hash(sim));
    Buffer room = {0};
    for (Hashed which = 0; which < HASHED_COUNT; which++) {
        const Table *now = sim_hashed(sim, which);
        Table *before = &captured->hashes[which];
        TABLE_EACH (entry, now) {
            if (table_number(before, entry->key) == entry->number)
                continue;
            table_set_number(before, entry->key, entry->number);
            capture_part(sim, which, entry->key, &capture, &room);
        }
        if (before->count > now->count)
            capture_losses(now, before, which, &capture);
    }
    VEC_FREE(&room);
    return capture;
}

void captured_free(Captured *captured) {
    for (Hashed which = 0; which < HASHED_COUNT; which++)
        table_free(&captured->hashes[which]);
    *captured = (Captured){0};
}

static void keep_part(Likeness *likeness, PartSort sort, Key key, Slice bytes) {
    Table *parts = &likeness->parts[sort == PART_CHUNK    ? HASHED_CHUNKS
                                    : sort == PART_ENTITY ? HASHED_ENTITIES
                                                          : HASHED_BULKS];
    free(table_pointer(parts, key));
    if (!bytes.size) {
        table_remove(parts, key);
        return;
    }
    Part *part = memory_resize(NULL, sizeof(Part) + bytes.size, 1);
    *part = (Part){sort, key, bytes.size};
    memcpy(part->bytes, bytes.bytes, bytes.size);
    table_set_pointer(parts, key, part);
}

void likeness_absorb(Likeness *likeness, Capture *capture) {
    if (capture->afresh)
        likeness_free(likeness);
    for (Reader reader = {.rest = buffer_slice(&capture->blobs)}; reader_has_more(&reader);) {
        PartSort sort = (PartSort)take_unsigned(&reader);
        Key key = {.low = take_unsigned(&reader)};
        key.high = take_unsigned(&reader);
        keep_part(likeness, sort, key, take_slice(&reader));
    }
    Buffer bytes = {0};
    for (const EntityCopy *copy = NULL; (copy = copies_next(&capture->entities, copy));) {
        Json *json = copy_to_overrides(capture->content, copy);
        bytes.count = 0;
        put_unsigned(&bytes, copy->id);
        put_slice(&bytes,
                  slice_of(content_name(capture->content, KIND_ARCHETYPE, copy->archetype)));
        put_slice(&bytes, slice_of(json_text(json)));
        keep_part(likeness, PART_ENTITY, key_of(copy->id), buffer_slice(&bytes));
        json_object_put(json);
    }
    VEC_FREE(&bytes);
    VEC_FREE(&likeness->head);
    likeness->head = capture->head;
    VEC_FREE(&capture->blobs);
    VEC_FREE(&capture->entities);
    *capture = (Capture){0};
}

static int compare_parts(const void *first, const void *second) {
    const Part *a = *(const Part *const *)first, *b = *(const Part *const *)second;
    if (a->sort != b->sort)
        return (int)a->sort - (int)b->sort;
    if (a->key.high != b->key.high)
        return a->key.high < b->key.high ? -1 : 1;
    return (a->key.low > b->key.low) - (a->key.low < b->key.low);
}

void likeness_write(const Likeness *likeness, Buffer *out) {
    VEC(const Part *) parts = {0};
    for (Hashed which = 0; which < HASHED_COUNT; which++)
        TABLE_EACH (entry, &likeness->parts[which])
            VEC_PUSH(&parts, (const Part *)entry->pointer);
    VEC_SORT(&parts, compare_parts);
    buffer_append(out, likeness->head.items, likeness->head.count);
    put_unsigned(out, parts.count);
    VEC_EACH (part, &parts) {
        put_unsigned(out, (*part)->sort);
        put_slice(out, (Slice){(*part)->bytes, (*part)->size});
    }
    VEC_FREE(&parts);
}

void likeness_free(Likeness *likeness) {
    VEC_FREE(&likeness->head);
    for (Hashed which = 0; which < HASHED_COUNT; which++)
        table_free_pointers(&likeness->parts[which]);
    *likeness = (Likeness){0};
}

bool snapshot_check_hash(uint64_t now, uint64_t recorded, Error *error) {
    return recorded == now ||
           error_set(error, "the hash is %016" PRIx64 ", and was recorded as %016" PRIx64, now,
                     recorded);
}

static bool read_part(Sim *sim, PartSort sort, Slice bytes, Error *error) {
    if (sort == PART_CHUNK)
        return grid_decode(sim->grid, bytes, error);
    if (sort != PART_ENTITY)
        return bulk_decode(sim, bytes, error);
    Reader reader = {.rest = bytes};
    StoredEntity stored = {.id = take_unsigned(&reader)};
    stored.archetype = take_slice(&reader);
    stored.overrides = take_slice(&reader);
    return stored_entity_restore(sim, stored, error);
}

static bool read_world(Reader *reader, Sim *sim, Error *error) {
    if (!text_set(&sim->name, take_slice(reader), error))
        return false;
    uint64_t hash = take_unsigned(reader);
    PartSort last = PART_LAND;
    for (uint64_t left = take_unsigned(reader); left && !reader->failed; left--) {
        PartSort sort = (PartSort)take_below(reader, PART_SORT_COUNT);
        Slice bytes = take_slice(reader);
        reader->failed |= sort < last;
        if (!reader->failed && !read_part(sim, last = sort, bytes, error))
            return false;
    }
    if (reader->failed)
        return error_set(error, "the recording is damaged");
    sim_settle(sim);
    return snapshot_check_hash(sim_hash(sim), hash, error) ||
           error_prefix(error, "differs at tick %" PRIu64 ", in a snapshot: ", sim->state.tick);
}

Sim *snapshot_read(Reader *reader, Rulebook rules, const Content *content, Error *error) {
    WorldState state = {0};
    if (!fields_decode(&world_state_fields, &state, content->names, NAMES_AS_TEXT, reader, error))
        return NULL;
    if (!state.kind) {
        error_write(error, "the recording is damaged");
        return NULL;
    }
    Sim *sim = sim_create(rules, content, state);
    if (read_world(reader, sim, error))
        return sim;
    sim_destroy(sim);
    return NULL;
}
