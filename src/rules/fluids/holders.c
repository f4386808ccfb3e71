// The cells of pipes and of entities.
#include "rules/fluids/plumbing.h"

#include "base/random.h"
#include "rules/items/items.h"

Plumbing *plumbing_of(Sim *sim) {
    if (!sim->plumbing)
        sim->plumbing = NEW(Plumbing);
    return sim->plumbing;
}

static void empty_vessel(Vessel *vessel) {
    free(vessel->holder.words);
    VEC_FREE(&vessel->foreign);
    VEC_FREE(&vessel->mains);
}

void plumbing_destroy(Sim *sim) {
    Plumbing *plumbing = sim->plumbing;
    if (!plumbing)
        return;
    mains_free(plumbing);
    TABLE_EACH (entry, &plumbing->layers) {
        PipeLayer *layer = entry->pointer;
        for (int lane = 0; lane < LANE_COUNT; lane++)
            free(layer->lanes[lane]);
        VEC_FREE(&layer->foreign);
    }
    TABLE_EACH (entry, &plumbing->vessels)
        empty_vessel(entry->pointer);
    table_free_pointers(&plumbing->layers);
    table_free_pointers(&plumbing->vessels);
    for (size_t i = 0; i < COUNT_OF(plumbing->ends); i++) {
        VEC_FREE(&plumbing->ends[i]);
        VEC_FREE(&plumbing->distances[i]);
    }
    free(plumbing);
}

static int index_in_layer(Int3 cell) {
    return (cell.z & CHUNK_MASK) * CHUNK_SIDE + (cell.x & CHUNK_MASK);
}

Word *plumbing_word(Plumbing *plumbing, Spot spot) {
    Key key = int3_key(layer_of(spot.cell));
    PipeLayer *layer = table_pointer(&plumbing->layers, key);
    if (!layer)
        table_set_pointer(&plumbing->layers, key, layer = NEW(PipeLayer));
    if (!layer->lanes[spot.lane])
        layer->lanes[spot.lane] = NEW_ARRAY(Word, LAYER_CELLS);
    return &layer->lanes[spot.lane][index_in_layer(spot.cell)];
}

Vessel *plumbing_vessel(const Sim *sim, EntityId id) {
    return sim->plumbing ? table_pointer(&sim->plumbing->vessels, key_of(id)) : NULL;
}

static void add_counts(Holder holder, Amounts *counts) {
    for (size_t i = 0; i < holder.count; i++) {
        const Word *word = &holder.words[i];
        for (uint32_t left = word_full(word); left;) {
            NameId fluid = word_fluid_at(word, __builtin_ctz(left));
            counts->of[fluid] += __builtin_popcount(word_cells_of(word, fluid));
            left &= ~word_cells_of(word, fluid);
        }
    }
}

Amounts holder_count(Holder holder) {
    Amounts counts = {0};
    add_counts(holder, &counts);
    return counts;
}

void holder_fill(Holder holder, Amounts *cells) {
    NameId fluid = 1;
    for (uint32_t i = 0; i < holder.count * PIPE_CELLS; i++) {
        while (fluid < AMOUNT_LIMIT && !cells->of[fluid])
            fluid++;
        if (fluid == AMOUNT_LIMIT)
            return;
        Word *word = &holder.words[i % holder.count];
        uint32_t cell = 1U << i / holder.count;
        if (!(word_full(word) & cell)) {
            word_put(word, cell, fluid);
            cells->of[fluid]--;
        }
    }
}

Amounts holder_drain(Holder holder) {
    Amounts counts = holder_count(holder);
    for (uint32_t i = 0; i < holder.count; i++)
        holder.words[i] = (Word){0};
    return counts;
}

NameId holder_fluid(Holder holder) {
    for (size_t i = 0; i < holder.count; i++)
        if (word_full(&holder.words[i]))
            return word_fluid_at(&holder.words[i], __builtin_ctz(word_full(&holder.words[i])));
    return 0;
}

static void vessel_mark(Sim *sim, Vessel *vessel) {
    bulks_mark(&sim->bulks, bulk_of_vessel(vessel));
    vessel->gauge_stale = true;
}

void vessel_touch(Sim *sim, Vessel *vessel) {
    vessel_mark(sim, vessel);
    for (size_t i = 0; !sim->plumbing->stale && i < vessel->mains.count; i++)
        vessel->mains.items[i]->awake = true;
}

static uint64_t joint_of(const Sim *sim, EntityRef entity) {
    const Port *port = port_of(sim->entities, entity);
    Key cell = int3_key(sim_cell(sim, entity));
    const uint64_t parts[] = {cell.low, cell.high, inside_of(sim->entities, entity) != NULL,
                              port ? (port->conduit + 1U) << 9 | port->outlet << 1 | port->any : 0};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash = random_mix(hash + parts[i] + 1);
    return hash;
}

// What no longer fits is spilled.
static void resize(Sim *sim, EntityRef entity, Vessel *vessel, uint32_t count) {
    Amounts cells = holder_drain(vessel->holder);
    free(vessel->holder.words);
    vessel->holder = (Holder){NEW_ARRAY(Word, count), count};
    holder_fill(vessel->holder, &cells);
    sim->plumbing->stale = true;
    vessel_mark(sim, vessel);
    if (amounts_total(&cells))
        puddles_spill(sim, sim_cell(sim, items_root(sim, entity)), cells);
}

void vessel_forget(Sim *sim, EntityRef entity) {
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    if (!vessel)
        return;
    resize(sim, entity, vessel, 0);
    table_remove(&sim->plumbing->vessels, key_of(entity.id));
    empty_vessel(vessel);
    free(vessel);
}

void vessel_note(Sim *sim, EntityRef entity) {
    const FluidHolder *holder = fluid_holder_of(sim->entities, entity);
    if (!holder) {
        vessel_forget(sim, entity);
        return;
    }
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    if (!vessel) {
        vessel = NEW(Vessel);
        vessel->id = entity.id;
        table_set_pointer(&plumbing_of(sim)->vessels, key_of(entity.id), vessel);
    }
    uint64_t joint = joint_of(sim, entity);
    sim->plumbing->stale |= vessel->joint != joint;
    vessel->joint = joint;
    if (vessel->holder.count != (uint32_t)holder->pipes)
        resize(sim, entity, vessel, (uint32_t)holder->pipes);
}

Amounts fluids_held(const Sim *sim, EntityRef holder) {
    const Vessel *vessel = plumbing_vessel(sim, holder.id);
    return holder_count(vessel ? vessel->holder : (Holder){0});
}

Amounts fluids_in_piece(const Sim *sim, Spot spot) {
    const PipeLayer *layer =
        sim->plumbing ? table_pointer(&sim->plumbing->layers, int3_key(layer_of(spot.cell))) : NULL;
    Word *words = layer ? layer->lanes[spot.lane] : NULL;
    return words ? holder_count((Holder){words + index_in_layer(spot.cell), 1}) : (Amounts){0};
}

Amounts fluids_total(const Sim *sim) {
    Amounts total = {0};
    if (!sim->plumbing)
        return total;
    TABLE_EACH (entry, &sim->plumbing->layers) {
        const PipeLayer *layer = entry->pointer;
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (layer->lanes[lane])
                add_counts((Holder){layer->lanes[lane], LAYER_CELLS}, &total);
    }
    TABLE_EACH (entry, &sim->plumbing->vessels)
        add_counts(((const Vessel *)entry->pointer)->holder, &total);
    return total;
}
