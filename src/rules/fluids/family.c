// How fluids join the simulation.
#include "rules/fluids/plumbing.h"

#include "rules/items/items.h"

enum { TICKS_PER_GAUGE = 10 };

DEFINE_FIELDS(FluidHolder, fluid_holder, FLUID_HOLDER_FIELDS, .pipes = 1);
DEFINE_FIELDS(Pump, pump, PUMP_FIELDS, .on = true);
DEFINE_FIELDS(Drain, drain, DRAIN_FIELDS, .rate = 0);
DEFINE_FIELDS(Puddle, puddle, PUDDLE_FIELDS, .deepest = 1);
DEFINE_FIELDS(Gauge, gauge, GAUGE_FIELDS, .sprite = 0);

static void read_gauge(Sim *sim, EntityRef entity, Vessel *vessel) {
    Amounts cells = holder_count(vessel->holder);
    NameId most = 0;
    for (NameId fluid = 1; fluid < AMOUNT_LIMIT; fluid++)
        most = cells.of[fluid] > cells.of[most] ? fluid : most;
    int64_t total = amounts_total(&cells), capacity = (int64_t)vessel->holder.count * PIPE_CELLS;
    int32_t percent = (int32_t)((100 * total + capacity - 1) / capacity);
    const FluidHolder *was = fluid_holder_of(sim->entities, entity);
    vessel->gauge_stale = false;
    if (was->fluid == most && was->percent == percent && was->mixed == (total != cells.of[most]))
        return;
    FluidHolder *holder = fluid_holder_edit(sim->entities, entity);
    holder->fluid = most;
    holder->percent = percent;
    holder->mixed = total != cells.of[most];
}

static void step(Sim *sim) {
    mains_update(sim);
    pumps_switch(sim);
    pumps_step(sim);
    VEC_EACH (main, &sim->plumbing->mains)
        if ((*main)->awake)
            main_step(sim, *main);
    if (sim->state.tick % TICKS_PER_SECOND == 0)
        drains_step(sim);
    if (sim->state.tick % TICKS_PER_GAUGE)
        return;
    for (Cursor each = entities_with(sim->entities, &fluid_holder_fields); cursor_next(&each);) {
        Vessel *vessel = plumbing_vessel(sim, each.entity.id);
        if (vessel->gauge_stale)
            read_gauge(sim, each.entity, vessel);
    }
}

// A pipe that is gone spills what it held, and no more.
static void spill_cut_pipes(Sim *sim, const PipeLayer *layer, Cells cells) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        if (!layer->lanes[lane])
            continue;
        BOX_EACH (cell, cells) {
            Word *word =
                &layer->lanes[lane][(cell.z & CHUNK_MASK) * CHUNK_SIDE + (cell.x & CHUNK_MASK)];
            if (!word_full(word) || grid_get(sim->grid, PLANE_CONDUIT + (Plane)lane, cell))
                continue;
            bulks_mark(&sim->bulks, (Bulk){&pipes_bulk, layer_of(cell)});
            puddles_spill(sim, cell, holder_drain((Holder){word, 1}));
        }
    }
}

static void settle(Sim *sim) {
    Plumbing *plumbing = plumbing_of(sim);
    VEC_EACH (box, conduits_changes(sim)) {
        plumbing->stale = true;
        Cells layers = {layer_of(box->min), layer_of(box->max)};
        BOX_EACH (at, layers) {
            const PipeLayer *layer = table_pointer(&plumbing->layers, int3_key(at));
            Cells level = *box;
            level.min.y = level.max.y = at.y;
            if (layer)
                spill_cut_pipes(sim, layer, level);
        }
    }
}

static void fill_new_holder(Sim *sim, EntityRef entity) {
    if (!fluid_holder_of(sim->entities, entity))
        return;
    vessel_note(sim, entity);
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    Amounts cells = fluid_holder_of(sim->entities, entity)->starts_with;
    holder_fill(vessel->holder, &cells);
    read_gauge(sim, entity, vessel);
}

static void fill_pipes(Sim *sim) {
    Spots spots = {0};
    pieces_all(sim->grid, conduits_lanes(sim->content, MEDIUM_FLUID), &spots);
    VEC_EACH (spot, &spots) {
        word_put(plumbing_word(sim->plumbing, *spot), UINT32_MAX,
                 sim->content->conduits[piece_conduit(sim->grid, *spot)].starts_with);
        bulks_mark(&sim->bulks, (Bulk){&pipes_bulk, layer_of(spot->cell)});
    }
    VEC_FREE(&spots);
}

static void flush(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    if (!vessel || !holder_fluid(vessel->holder))
        return;
    puddles_spill(sim, sim_cell(sim, items_root(sim, entity)), holder_drain(vessel->holder));
    vessel_touch(sim, vessel);
}

static bool apply_fluid_set(Sim *sim, const FluidSet *set, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, set->entity, &entity, error))
        return false;
    Vessel *vessel = plumbing_vessel(sim, entity.id);
    if (!vessel)
        return error_set(error, "%s holds no fluid", sim_title(sim, entity));
    if (!set->fluid)
        return error_set(error, "the fluid has no name");
    if ((uint32_t)set->cells > vessel->holder.count * PIPE_CELLS)
        return error_set(error, "it has %u cells, not %d", vessel->holder.count * PIPE_CELLS,
                         set->cells);
    Amounts cells = {0};
    cells.of[set->fluid] = set->cells;
    holder_drain(vessel->holder);
    holder_fill(vessel->holder, &cells);
    vessel_touch(sim, vessel);
    read_gauge(sim, entity, vessel);
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(FluidSet, fluid_set, FLUID_SET_FIELDS, .entity = 0);

const Family fluids_family = {
    .components = (const FieldTable *const[]){&fluid_holder_fields, &pump_fields, &drain_fields,
                                              &puddle_fields, &gauge_fields, NULL},
    .commands = (const CommandType *const[]){&fluid_set_command, NULL},
    .actions = (const ActionType[]){{"flush", flush}, {0}},
    .bulks = (const BulkKind *const[]){&pipes_bulk, &vessel_bulk, NULL},
    .spawned = fill_new_holder,
    .changed = vessel_note,
    .removing = vessel_forget,
    .begin = fill_pipes,
    .step = step,
    .settle = settle,
    .destroy = plumbing_destroy,
};
