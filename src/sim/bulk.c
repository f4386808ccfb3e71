#include "sim/sim.h"

// A table cannot hold 0, so every entry has this bit besides its watchers'.
enum { KNOWN = 1 << WATCH_COUNT };

void bulks_free(Bulks *bulks) {
    table_free(&bulks->marks);
    VEC_FREE(&bulks->kinds);
    for (Watcher watcher = 0; watcher < WATCH_COUNT; watcher++)
        VEC_FREE(&bulks->changes[watcher]);
}

Key bulk_key(const Bulks *bulks, Bulk bulk) {
    Key key = int3_key(bulk.at);
    for (const BulkKind *const *kind = bulks->kinds.items; *kind != bulk.kind; kind++)
        key.high += (uint64_t)1 << 32;
    return key;
}

Bulk bulk_of_key(const Bulks *bulks, Key key) {
    return (Bulk){bulks->kinds.items[key.high >> 32], int3_from_key(key)};
}

const BulkKind *bulk_kind(const Sim *sim, Slice name) {
    VEC_EACH (kind, &sim->bulks.kinds)
        if (text_is(name, (*kind)->name))
            return *kind;
    return NULL;
}

static uint64_t list_change(Bulks *bulks, Bulk bulk, uint64_t marks) {
    for (uint64_t missing = bulks->watched & ~marks; missing; missing &= missing - 1)
        VEC_PUSH(&bulks->changes[__builtin_ctzll(missing)], bulk);
    return marks | bulks->watched | KNOWN;
}

void bulks_mark(Bulks *bulks, Bulk bulk) {
    Key key = bulk_key(bulks, bulk);
    TableEntry *entry = table_find(&bulks->marks, key);
    if (entry)
        entry->number = list_change(bulks, bulk, entry->number);
    else
        table_set_number(&bulks->marks, key, list_change(bulks, bulk, 0));
}

void bulks_watch(Bulks *bulks, Watcher watcher) {
    bulks->watched |= (uint8_t)(1U << watcher);
    TABLE_EACH (entry, &bulks->marks) {
        if (!(entry->number >> watcher & 1))
            VEC_PUSH(&bulks->changes[watcher], bulk_of_key(bulks, entry->key));
        entry->number |= 1U << watcher;
    }
}

bool bulks_take_change(Bulks *bulks, Watcher watcher, Bulk *bulk) {
    if (!bulks->changes[watcher].count)
        return false;
    *bulk = bulks->changes[watcher].items[--bulks->changes[watcher].count];
    Key key = bulk_key(bulks, *bulk);
    table_set_number(&bulks->marks, key, table_number(&bulks->marks, key) & ~(1U << watcher));
    return true;
}

bool bulk_encode(const Sim *sim, Bulk bulk, Buffer *out) {
    put_slice(out, slice_of(bulk.kind->name));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        put_signed(out, bulk.at.on[axis]);
    return bulk.kind->encode(sim, bulk.at, out);
}

bool bulk_decode(Sim *sim, Slice bytes, Error *error) {
    Reader reader = {.rest = bytes};
    Bulk bulk = {.kind = bulk_kind(sim, take_slice(&reader))};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        bulk.at.on[axis] = take_int32(&reader);
    if (bulk.kind && !reader.failed) {
        bulk.kind->decode(sim, bulk.at, &reader);
        bulks_mark(&sim->bulks, bulk);
    }
    return (bulk.kind && !reader.failed && !reader.rest.size) ||
           error_set(error, "the bytes of its air or fluid are malformed");
}
