// Cells as bytes. For each lane and fluid there is a section: the lane, the fluid's name, and for
// each word that has any of it, how many words were skipped and which of its cells.
#include "rules/fluids/plumbing.h"

enum { LOW_BITS = 31 };

Bulk bulk_of_vessel(const Vessel *vessel) {
    return (Bulk){&vessel_bulk,
                  int3((int32_t)(vessel->id & INT32_MAX), 0, (int32_t)(vessel->id >> LOW_BITS))};
}

static Vessel *vessel_at(const Sim *sim, Int3 at) {
    return plumbing_vessel(sim, (EntityId)(uint32_t)at.z << LOW_BITS | (uint32_t)at.x);
}

static void put_sections(const Content *content, Holder holder, int lane, Buffer *out) {
    for (NameId fluid = 1; fluid < names_count(&content->names[KIND_FLUID]); fluid++) {
        uint32_t next = 0;
        for (uint32_t i = 0; i < holder.count; i++) {
            uint32_t cells = word_cells_of(&holder.words[i], fluid);
            if (cells && !next) {
                put_unsigned(out, (uint64_t)lane);
                put_slice(out, slice_of(content_name(content, KIND_FLUID, fluid)));
            }
            if (cells) {
                put_unsigned(out, cells);
                put_unsigned(out, i - next);
                next = i + 1;
            }
        }
        if (next)
            put_unsigned(out, 0);
    }
}

// Reads what follows a section's lane. A fluid of a missing pack is set aside until that returns,
// and what finds no room is spilled.
static void take_section(Sim *sim, Reader *reader, Holder holder, const char *start,
                         Buffer *foreign, Amounts *excess) {
    NameId fluid = 0;
    names_find(&sim->content->names[KIND_FLUID], take_slice(reader), &fluid);
    uint64_t at = 0;
    for (uint32_t cells; (cells = take_below(reader, (uint64_t)UINT32_MAX + 1)); at++) {
        at += take_below(reader, HOLDER_CELL_LIMIT);
        uint32_t fits = at < holder.count ? cells & ~word_full(&holder.words[at]) : 0;
        if (fits)
            word_put(&holder.words[at], fits, fluid);
        excess->of[fluid] += fluid ? __builtin_popcount(cells & ~fits) : 0;
    }
    if (!fluid && !reader->failed)
        buffer_append(foreign, start, (size_t)(reader->rest.bytes - start));
}

static void put_foreign(const Buffer *foreign, Buffer *out) {
    if (foreign->count)
        buffer_append(out, foreign->items, foreign->count);
}

static bool encode_pipes(const Sim *sim, Int3 at, Buffer *out) {
    const PipeLayer *layer =
        sim->plumbing ? table_pointer(&sim->plumbing->layers, int3_key(at)) : NULL;
    size_t start = out->count;
    for (int lane = 0; layer && lane < LANE_COUNT; lane++)
        if (layer->lanes[lane])
            put_sections(sim->content, (Holder){layer->lanes[lane], LAYER_CELLS}, lane, out);
    if (layer)
        put_foreign(&layer->foreign, out);
    return out->count > start;
}

static void decode_pipes(Sim *sim, Int3 at, Reader *reader) {
    Cells world = cells_around(int3(0, 0, 0), COORDINATE_LIMIT);
    reader->failed |= !cells_contain((Cells){layer_of(world.min), layer_of(world.max)}, at);
    Amounts excess = {0};
    while (reader_has_more(reader)) {
        const char *start = reader->rest.bytes;
        Spot first = {layer_origin(at), (int32_t)take_below(reader, LANE_COUNT)};
        Holder holder = {plumbing_word(plumbing_of(sim), first), LAYER_CELLS};
        PipeLayer *layer = table_pointer(&sim->plumbing->layers, int3_key(at));
        take_section(sim, reader, holder, start, &layer->foreign, &excess);
    }
    if (amounts_total(&excess))
        puddles_spill(sim, layer_origin(at), excess);
}

static bool encode_vessel(const Sim *sim, Int3 at, Buffer *out) {
    const Vessel *vessel = vessel_at(sim, at);
    size_t start = out->count;
    if (vessel) {
        put_sections(sim->content, vessel->holder, 0, out);
        put_foreign(&vessel->foreign, out);
    }
    return out->count > start;
}

// The fluid of an entity that needs a missing pack is left where it was saved.
static void decode_vessel(Sim *sim, Int3 at, Reader *reader) {
    Vessel *vessel = vessel_at(sim, at);
    if (!vessel) {
        reader->rest.size = 0;
        return;
    }
    Amounts excess = {0};
    while (reader_has_more(reader)) {
        const char *start = reader->rest.bytes;
        take_below(reader, 1);
        take_section(sim, reader, vessel->holder, start, &vessel->foreign, &excess);
    }
    holder_fill(vessel->holder, &excess);
    if (amounts_total(&excess))
        puddles_spill(sim, sim_cell(sim, sim_find(sim, vessel->id)), excess);
}

const BulkKind pipes_bulk = {"pipes", encode_pipes, decode_pipes};
const BulkKind vessel_bulk = {"vessel", encode_vessel, decode_vessel};
