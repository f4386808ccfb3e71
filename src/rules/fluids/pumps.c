// A pump moves cells out of its own holder, at its rate: into its outlet, or onto the floor.
#include "rules/fluids/plumbing.h"

#include "rules/power/power.h"
#include "sim/aim.h"
#include "sim/events.h"

static void relink(Main *main) {
    main->linked = false;
    main->awake = true;
}

static void switch_pump(Vessel *vessel, bool pumping) {
    if (vessel->pumping == pumping)
        return;
    vessel->pumping = pumping;
    VEC_EACH (main, &vessel->mains)
        relink(*main);
    if (vessel->fed)
        relink(vessel->fed);
}

void pumps_switch(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &fluid_holder_fields); cursor_next(&each);) {
        const Pump *pump = pump_of(sim->entities, each.entity);
        Vessel *vessel = plumbing_vessel(sim, each.entity.id);
        switch_pump(vessel, pump && pump->on && (pump->pours || vessel->fed) &&
                                each.entity.slot->space_handle && power_allows(sim, each.entity));
    }
}

// Takes up to that many cells that the pump passes, as what they become. If `kept_to` is a fluid,
// it takes only what becomes that.
static Amounts take_cells(const Pump *pump, Holder holder, int32_t count, NameId kept_to) {
    Amounts taken = {0};
    for (size_t i = 0; count && i < holder.count; i++) {
        Word *word = &holder.words[i];
        uint32_t cells = pump->only ? word_cells_of(word, pump->only) : word_full(word);
        for (; count && cells; cells &= cells - 1) {
            NameId fluid =
                pump->becomes ? pump->becomes : word_fluid_at(word, __builtin_ctz(cells));
            if (kept_to && fluid != kept_to)
                continue;
            word_put(word, cells & -cells, 0);
            taken.of[fluid]++;
            count--;
        }
    }
    return taken;
}

static void pour(Sim *sim, EntityRef entity, Amounts cells, int32_t rate) {
    Box box = aim_box(sim, entity);
    Vec3 spout = box_middle(box);
    // In front of its top, where the stream can be seen.
    spout = vec3_add(spout, vec3_scale(yaw_direction(place_of(sim->entities, entity)->yaw),
                                       (box.max.z - box.min.z) / 2 + 0.08));
    spout.y = box.min.y + (box.max.y - box.min.y) * 0.8;
    NameId fluid = AMOUNT_LIMIT - 1;
    while (!cells.of[fluid])
        fluid--;
    // Told with the first cell of each second.
    if (sim->state.tick % TICKS_PER_SECOND * (uint64_t)rate / TICKS_PER_SECOND == 0)
        sim_emit(sim, &burst_fields, &(Burst){BURST_POUR, spout, FACE_BOTTOM, 0, fluid});
    puddles_spill(sim, sim_cell(sim, entity), cells);
}

static void run_pump(Sim *sim, EntityRef entity, Vessel *vessel) {
    Pump pump = *pump_of(sim->entities, entity);
    int32_t phase = (int32_t)(sim->state.tick % TICKS_PER_SECOND);
    int32_t count =
        (phase + 1) * pump.rate / TICKS_PER_SECOND - phase * pump.rate / TICKS_PER_SECOND;
    Holder outlet = {pump.pours ? NULL : vessel->fed->words[vessel->outlet], !pump.pours};
    if (outlet.count)
        count = MIN(count, __builtin_popcount(~word_full(outlet.words)));
    Amounts cells =
        take_cells(&pump, vessel->holder, count, sim->kind->fluids_mix ? 0 : holder_fluid(outlet));
    if (!amounts_total(&cells))
        return;
    vessel_touch(sim, vessel);
    if (pump.pours) {
        pour(sim, entity, cells, pump.rate);
        return;
    }
    holder_fill(outlet, &cells);
    vessel->fed->awake = true;
    bulks_mark(&sim->bulks,
               (Bulk){&pipes_bulk, layer_of(vessel->fed->mesh->pieces.items[vessel->outlet].cell)});
}

void pumps_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &pump_fields); cursor_next(&each);) {
        Vessel *vessel = plumbing_vessel(sim, each.entity.id);
        if (vessel && vessel->pumping)
            run_pump(sim, each.entity, vessel);
    }
}
