// Fluid on the floor, and the drains that take it back.
#include "rules/fluids/plumbing.h"

#include "rules/air/air.h"

// How far fluid falls, and over how many cells one spill runs before they get deeper.
enum { LONGEST_FALL = 64, WIDEST_SPILL = 49 };

static EntityRef puddle_at(const Sim *sim, Int3 cell) {
    return sim_first_in(sim, cell, &puddle_fields, 0);
}

static Int3 floor_under(const Sim *sim, Int3 cell) {
    Int3 start = cell;
    for (int fallen = 0;
         fallen < LONGEST_FALL && sim_check_cell(sim, int3_step(cell, FACE_BOTTOM), &(Error){""});
         fallen++) {
        if (grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)) ||
            grid_pane(sim->grid, cell, FACE_BOTTOM))
            return cell;
        cell.y--;
    }
    return start;
}

static void tint(Sim *sim, EntityRef entity) {
    const Amounts *cells = &puddle_of(sim->entities, entity)->cells;
    Vec3 color = {0};
    for (NameId fluid = 1; fluid < names_count(&sim->content->names[KIND_FLUID]); fluid++)
        color =
            vec3_add(color, vec3_scale(vec3_of(sim->content->fluids[fluid].color),
                                       (double)cells->of[fluid] / (double)amounts_total(cells)));
    look_add(sim->entities, entity)->tint = vec3_cell(color);
}

// Moves up to `count` cells, of the lowest fluids first.
static void move_cells(Amounts *from, Amounts *to, int64_t count) {
    for (NameId fluid = 1; count > 0 && fluid < AMOUNT_LIMIT; fluid++) {
        int64_t moved = MIN(count, from->of[fluid]);
        from->of[fluid] -= moved;
        to->of[fluid] += moved;
        count -= moved;
    }
}

static void wet(Sim *sim, Int3 cell, Amounts *cells, bool overflows) {
    EntityRef entity = puddle_at(sim, cell);
    if (!entity.slot && (entity = sim_spawn_named(sim, "puddle", cell_foot(cell))).slot)
        sim_sound_named(sim, "fluid/splash", cell_foot(cell));
    const Puddle *was = puddle_of(sim->entities, entity);
    int64_t room = !was ? 0 : overflows ? INT64_MAX : was->deepest - amounts_total(&was->cells);
    if (room <= 0)
        return;
    move_cells(cells, &puddle_edit(sim->entities, entity)->cells, room);
    tint(sim, entity);
}

void puddles_spill(Sim *sim, Int3 cell, Amounts cells) {
    if (grid_solid(sim->grid, cell) && sim_check_cell(sim, int3_step(cell, FACE_TOP), &(Error){""}))
        cell.y++;
    Int3 reached[WIDEST_SPILL] = {floor_under(sim, cell)};
    size_t count = 1;
    for (size_t at = 0; at < count && amounts_total(&cells); at++) {
        wet(sim, reached[at], &cells, false);
        uint32_t ways = air_ways_out(sim, reached[at]) & ~(1U << FACE_TOP | 1U << FACE_BOTTOM);
        for (; ways && count < WIDEST_SPILL && amounts_total(&cells); ways &= ways - 1) {
            Int3 next = int3_step(reached[at], (Face)__builtin_ctz(ways));
            bool known = grid_solid(sim->grid, next) || !sim_check_cell(sim, next, &(Error){""});
            next = floor_under(sim, next);
            for (size_t i = 0; i < count; i++)
                known |= int3_equal(reached[i], next);
            if (!known)
                reached[count++] = next;
        }
    }
    if (amounts_total(&cells))
        wet(sim, reached[0], &cells, true);
}

Amounts fluids_spilled(Sim *sim) {
    Amounts total = {0};
    for (Cursor each = entities_with(sim->entities, &puddle_fields); cursor_next(&each);)
        amounts_add(&total, &puddle_of(sim->entities, each.entity)->cells, 1);
    return total;
}

// Returns how many cells it took.
static int64_t drink(Sim *sim, Vessel *vessel, EntityRef puddle, int64_t count) {
    Amounts left = puddle_of(sim->entities, puddle)->cells, offered = {0};
    NameId kept_to = sim->kind->fluids_mix ? 0 : holder_fluid(vessel->holder);
    if (kept_to)
        left.of[kept_to] -= offered.of[kept_to] = MIN(count, left.of[kept_to]);
    else
        move_cells(&left, &offered, count);
    int64_t taken = amounts_total(&offered);
    holder_fill(vessel->holder, &offered);
    if (!(taken -= amounts_total(&offered)))
        return 0;
    move_cells(&offered, &left, INT64_MAX);
    vessel_touch(sim, vessel);
    puddle_edit(sim->entities, puddle)->cells = left;
    if (amounts_total(&left))
        tint(sim, puddle);
    else
        sim_remove(sim, puddle.id);
    return taken;
}

static void run_drain(Sim *sim, EntityRef entity, Vessel *vessel) {
    Drain drain = *drain_of(sim->entities, entity);
    Cells near = cells_around(sim_cell(sim, entity), drain.reach);
    near.min.y = near.max.y = sim_cell(sim, entity).y;
    EntityIds *found = &sim->scratch;
    found->count = 0;
    SpaceSearch search = space_within(&sim->space, near);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef puddle = sim_find(sim, other->id);
        if (puddle_of(sim->entities, puddle) && !fluid_holder_of(sim->entities, puddle) &&
            cells_contain(near, sim_cell(sim, puddle)))
            VEC_PUSH(found, other->id);
    }
    entity_ids_sort(found);
    // The newest are at the edge of a spill, and go first.
    for (int64_t left = drain.rate; left > 0 && found->count;)
        left -= drink(sim, vessel, sim_find(sim, found->items[--found->count]), left);
}

void drains_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &drain_fields); cursor_next(&each);) {
        Vessel *vessel = plumbing_vessel(sim, each.entity.id);
        if (vessel && each.entity.slot->space_handle)
            run_drain(sim, each.entity, vessel);
    }
}
