#include "rules/repairs/repairs.h"

#include "rules/air/air.h"
#include "rules/crew/crew.h"
#include "world/pieces.h"

// A player within this, whose job is to mend things, is taken to have meant it.
#define WORKMAN_RANGE 4.0
enum { CHECKING_TICK = 17 };

DEFINE_FIELDS(Damage, damage, DAMAGE_FIELDS, .block = 0);

static bool is_whole(const Sim *sim, const Damage *damage, Int3 cell) {
    const Grid *grid = sim->grid;
    if (damage->conduit)
        return piece_conduit(grid, (Spot){cell, sim->content->conduits[damage->conduit].lane}) != 0;
    return grid_block(grid, grid_get(grid, PLANE_BLOCK, cell))->airtight ||
           (damage->pane &&
            (grid_block(grid, grid_pane(grid, cell, (Face)damage->face))->airtight ||
             grid_block(grid, grid_get(grid, PLANE_BLOCK, int3_step(cell, (Face)damage->face)))
                 ->airtight));
}

bool repairs_is_mended(const Sim *sim, EntityRef note) {
    const Damage *damage = damage_of(sim->entities, note);
    return !damage || is_whole(sim, damage, sim_cell(sim, note));
}

// A room that has lost all its air is the outside again, and is known only by its area.
static bool is_leaking_room(const Sim *sim, Int3 cell) {
    RoomAir room = air_room(sim, cell);
    bool on_deck = !sim->state.height || (cell.y > 0 && cell.y < sim->state.height - 1);
    return room.leaks && (room.litres > 0 || (on_deck && grid_area_value(sim->grid, cell)));
}

static bool lets_air_out(const Sim *sim, Int3 cell, const Damage *damage) {
    if (damage->pane)
        return is_leaking_room(sim, cell) ||
               is_leaking_room(sim, int3_step(cell, (Face)damage->face));
    for (Face face = 0; face < FACE_COUNT; face++)
        if (is_leaking_room(sim, int3_step(cell, face)))
            return true;
    return false;
}

static bool is_workman_near(const Sim *sim, Int3 cell) {
    bool near = false;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        near = near || (each.entity.slot->space_handle &&
                        vec3_distance(place_of(sim->entities, each.entity)->position,
                                      cell_middle(cell)) < WORKMAN_RANGE &&
                        crew_has_deed(sim, each.entity, DEED_REPAIR));
    return near;
}

// Fails if it is of nothing that engineers mend.
static bool describe(const Sim *sim, const Loss *loss, Damage *damage) {
    const Content *content = sim->content;
    if (loss->plane >= PLANE_CONDUIT) {
        *damage = (Damage){.conduit = loss->was >> FACE_COUNT};
        return damage->conduit < names_count(&content->names[KIND_CONDUIT]) &&
               content->conduits[damage->conduit].carries == MEDIUM_POWER &&
               !is_whole(sim, damage, loss->cell) && !is_workman_near(sim, loss->cell);
    }
    bool pane = loss->plane != PLANE_BLOCK;
    *damage =
        (Damage){loss->was, pane,
                 .face = pane ? face_towards((Axis)(loss->plane - PLANE_PANE), false) : FACE_NORTH};
    return loss->was < names_count(&content->names[KIND_BLOCK]) &&
           content->blocks[loss->was].airtight && !amounts_total(&sim->kind->outside) &&
           !is_whole(sim, damage, loss->cell) && lets_air_out(sim, loss->cell, damage);
}

static bool is_noted(const Sim *sim, Int3 cell, const Damage *damage) {
    SpaceSearch search = space_within(&sim->space, cells_around(cell, 0));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        const Damage *own = damage_of(sim->entities, entity);
        if (own && int3_equal(sim_cell(sim, entity), cell) && own->conduit == damage->conduit &&
            own->pane == damage->pane && own->face == damage->face)
            return true;
    }
    return false;
}

static void note_losses(Sim *sim) {
    size_t count = 0;
    for (Cursor each = entities_with(sim->entities, &damage_fields); cursor_next(&each);)
        count++;
    VEC_EACH (loss, &sim->grid->losses) {
        Damage damage;
        if (count >= DAMAGE_LIMIT || !describe(sim, loss, &damage) ||
            is_noted(sim, loss->cell, &damage))
            continue;
        EntityRef note = sim_spawn_named(
            sim, damage.conduit ? "notes/broken_cable" : "notes/breach", cell_middle(loss->cell));
        if (note.slot)
            *damage_add(sim->entities, note) = damage;
        count++;
    }
}

static void settle(Sim *sim) {
    Grid *grid = sim->grid;
    grid->notes_losses = !sim->is_copy;
    if (grid->losses.count && entities_first(sim->entities, &worker_fields).slot)
        note_losses(sim);
    grid->losses.count = 0;
}

static void step(Sim *sim) {
    if (sim->state.tick % TICKS_PER_SECOND != CHECKING_TICK)
        return;
    for (Cursor each = entities_with(sim->entities, &damage_fields); cursor_next(&each);)
        if (repairs_is_mended(sim, each.entity))
            sim_remove(sim, each.entity.id);
}

const Family repairs_family = {
    .components = (const FieldTable *const[]){&damage_fields, NULL},
    .step = step,
    .settle = settle,
};
