// A layer of air as bytes: the rows that say which cells are kept, and then for the heat and for
// each gas that is there, its name and its values. Those are the differences from one kept cell to
// the next, where a 0 is followed by how many cells are the same.
#include "rules/air/rooms.h"

// Where a layer keeps one value of the cell with that index, by Z and then X.
static int32_t *value_at(const AirLayer *layer, uint32_t which, int index) {
    Strip *strip = layer->strips[index / CHUNK_SIDE][index % CHUNK_SIDE / STRIP_CELLS];
    return (int32_t *)&strip->values[which] + index % STRIP_CELLS;
}

typedef struct {
    int count;
    int16_t indices[LAYER_CELLS];
} Kept;

static void list_kept(const uint32_t *rows, Kept *kept) {
    kept->count = 0;
    for (int z = 0; z < CHUNK_SIDE; z++)
        for (uint32_t bits = rows[z]; bits; bits &= bits - 1)
            kept->indices[kept->count++] = (int16_t)(z * CHUNK_SIDE + __builtin_ctz(bits));
}

static void put_values(const char *name, const int32_t *values, int count, Buffer *out) {
    int32_t any = 0, last = 0;
    for (int i = 0; i < count; i++)
        any |= values[i];
    if (!any)
        return;
    put_slice(out, slice_of(name));
    for (int i = 0, same = 0; i < count; last = values[i], i += MAX(same, 1)) {
        for (same = 0; i + same < count && values[i + same] == last;)
            same++;
        put_signed(out, values[i] - last);
        if (same)
            put_unsigned(out, (uint64_t)same - 1);
    }
}

static void take_values(Reader *reader, int32_t *values, int count) {
    int64_t value = 0;
    for (int i = 0; i < count;) {
        int32_t step = take_int32(reader);
        value += step;
        reader->failed |= value < 0 || value > INT32_MAX;
        for (uint32_t run = step ? 1 : take_below(reader, (uint64_t)(count - i)) + 1; run; run--)
            values[i++] = reader->failed ? 0 : (int32_t)value;
    }
}

static bool encode(const Sim *sim, Int3 at, Buffer *out) {
    const AirLayer *layer = table_pointer(&sim->air->layers, int3_key(at));
    if (!layer)
        return false;
    Kept kept;
    int32_t values[LAYER_CELLS];
    list_kept(layer->kept, &kept);
    for (int z = 0; z < CHUNK_SIDE; z++)
        put_unsigned(out, layer->kept[z]);
    for (uint32_t which = 0; which < sim->air->width; which++) {
        for (int i = 0; i < kept.count; i++)
            values[i] = *value_at(layer, which, kept.indices[i]);
        put_values(content_name(sim->content, KIND_GAS, which), values, kept.count, out);
    }
    VEC_EACH (gas, &layer->foreign) {
        for (int i = 0; i < kept.count; i++)
            values[i] = gas->at[kept.indices[i]];
        put_values(gas->name, values, kept.count, out);
    }
    return kept.count;
}

static void decode(Sim *sim, Int3 at, Reader *reader) {
    Air *air = air_of(sim);
    uint32_t rows[CHUNK_SIDE];
    for (int z = 0; z < CHUNK_SIDE; z++)
        rows[z] = take_below(reader, (uint64_t)UINT32_MAX + 1);
    Kept kept;
    list_kept(rows, &kept);
    Cells world = cells_around(int3(0, 0, 0), COORDINATE_LIMIT);
    reader->failed |=
        !kept.count || !cells_contain((Cells){layer_of(world.min), layer_of(world.max)}, at);
    if (reader->failed)
        return;
    Int3 origin = layer_origin(at);
    for (int z = 0; z < CHUNK_SIDE; z++)
        air_keep(sim, (Span){int3(at.x, at.y, origin.z + z), rows[z]});
    VEC_PUSH(&air->pending,
             (Reshaping){{origin, int3_add(origin, int3(CHUNK_MASK, 0, CHUNK_MASK))}, false});
    AirLayer *layer = air_layer(air, origin);
    while (reader_has_more(reader)) {
        Slice name = take_slice(reader);
        int32_t values[LAYER_CELLS];
        take_values(reader, values, kept.count);
        NameId which = 0;
        bool known = names_find(&sim->content->names[KIND_GAS], name, &which);
        if (!known)
            VEC_PUSH(&layer->foreign,
                     (ForeignGas){.name = string_format("%.*s", SLICE_PRINT(name))});
        for (int i = 0; i < kept.count; i++)
            *(known ? value_at(layer, which, kept.indices[i])
                    : &layer->foreign.items[layer->foreign.count - 1].at[kept.indices[i]]) =
                values[i];
    }
}

const BulkKind air_bulk = {"air", encode, decode};
