#include "rules/shift/evacuation.h"

#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/shift/rounds.h"
#include "rules/travel/travel.h"
#include "sim/machine.h"

#include <stdio.h>

enum {
    // A helm that is hailed takes this long to warn, shut its hatch and leave.
    LAUNCH_TICKS = 13 * TICKS_PER_SECOND / 2,
    LAST_WARNING_TICKS = 30 * TICKS_PER_SECOND,
    TICKS_BETWEEN_SQUEEZES = 3,
};

DEFINE_MARKER(escaped);
DEFINE_MARKER(muster);
DEFINE_MARKER(squeezed);

static bool is_near_cabin(const Sim *sim, EntityRef person, int32_t margin) {
    return travel_is_near_cabin(sim, vec3_cell(items_position(sim, person)), margin);
}

bool shift_escaped(const Sim *sim, EntityRef person) {
    const Shift *shift = shift_in(sim);
    if (shift && shift->phase == PHASE_SUMMARY)
        return entity_has(sim->entities, person, &escaped_fields);
    return shift && person.slot && !health_dead(sim, person) && is_near_cabin(sim, person, 0);
}

static bool is_standing_room(const Sim *sim, Int3 cell) {
    if (grid_solid(sim->grid, cell) || !grid_solid(sim->grid, int3_step(cell, FACE_BOTTOM)))
        return false;
    Box box = box_standing(cell_foot(cell), vec3(0.5, 0.5, 0.5));
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && !other->walker && box_meets(other->box, box))
            return false;
    return true;
}

// Whoever stands beside such a cell is aboard too.
static bool is_well_inside(const Sim *sim, Cells cabin, Int3 cell) {
    Cells around = cells_around(cell, 1);
    around.min.y = around.max.y = cell.y;
    BOX_EACH (beside, around)
        if (!cells_contain(cabin, beside) && !grid_solid(sim->grid, beside))
            return false;
    return true;
}

static void set_out_musters(Sim *sim, EntityRef berth) {
    Cells cabin = travel_cabin(sim, berth);
    sim_spawn_named(sim, "muster_beacon", place_of(sim->entities, berth)->position);
    BOX_EACH (cell, cabin)
        if (is_standing_room(sim, cell) && is_well_inside(sim, cabin, cell))
            sim_spawn_named(sim, "muster", cell_foot(cell));
}

static void take_in_musters(Sim *sim) {
    sim_remove_all(sim, &muster_fields);
}

static void set_solid(Sim *sim, EntityRef person, bool solid) {
    body_add(sim->entities, person)->solid = solid;
    sim_reindex(sim, person);
}

static void unsqueeze(Sim *sim, EntityRef person) {
    entity_flag(sim->entities, person, &squeezed_fields, false);
    if (!health_dead(sim, person) && !entity_has(sim->entities, person, &prone_fields))
        set_solid(sim, person, true);
}

// A cabin takes a crew of any size, and those who come first cannot bar the hatch.
static void squeeze_up(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);) {
        const Body *body = body_of(sim->entities, each.entity);
        bool near = is_near_cabin(sim, each.entity, 1);
        if (near && body && body->solid) {
            entity_flag(sim->entities, each.entity, &squeezed_fields, true);
            set_solid(sim, each.entity, false);
        } else if (!near && entity_has(sim->entities, each.entity, &squeezed_fields)) {
            unsqueeze(sim, each.entity);
        }
    }
}

void evacuation_call(Sim *sim) {
    Shift *shift = rounds_edit(sim);
    bool overdue = rounds_is_overdue(sim, shift);
    shift->phase = PHASE_EVACUATION;
    shift->ends = sim->state.tick + shift->countdown;
    shift->recallable = overdue ? 0 : sim->state.tick + shift->countdown / 2;
    int seconds = (int)(shift->countdown / TICKS_PER_SECOND);
    char text[128];
    snprintf(text, sizeof text, "%s The shuttle leaves in %d:%02d. Be aboard.",
             overdue ? "The shift's time is up." : "Command has called it.", seconds / 60,
             seconds % 60);
    for (Cursor each = entities_with(sim->entities, &berth_fields); cursor_next(&each);)
        set_out_musters(sim, each.entity);
    rounds_announce(sim, "Evacuation", text, "shift/evacuate");
}

void evacuation_recall(Sim *sim) {
    Shift *shift = rounds_edit(sim);
    shift->phase = PHASE_WORK;
    shift->ends = shift->recallable = 0;
    take_in_musters(sim);
    for (Cursor each = entities_with(sim->entities, &squeezed_fields); cursor_next(&each);)
        unsqueeze(sim, each.entity);
    rounds_announce(sim, "Evacuation recalled", "Return to your posts.", "shift/start");
}

static void tell_berths(Sim *sim, const char *event) {
    for (Cursor each = entities_with(sim->entities, &berth_fields); cursor_next(&each);)
        machine_tell(sim, each.entity, event);
}

void evacuation_step(Sim *sim) {
    uint64_t left = shift_in(sim)->ends - sim->state.tick;
    if (left % TICKS_BETWEEN_SQUEEZES == 0)
        squeeze_up(sim);
    if (left > LAUNCH_TICKS && left % TICKS_PER_SECOND == 0)
        tell_berths(sim, "call"); // a shuttle that is at the other end comes back
    if (left == LAUNCH_TICKS)
        tell_berths(sim, "hail");
    if (left == LAST_WARNING_TICKS)
        rounds_announce(sim, "Last call", "The shuttle leaves in 30 seconds.", "shift/evacuate");
}

void evacuation_leave(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &person_fields); cursor_next(&each);)
        if (shift_escaped(sim, each.entity))
            entity_flag(sim->entities, each.entity, &escaped_fields, true);
}

static bool is_in_phase(const Sim *sim, Phase phase) {
    const Shift *shift = shift_in(sim);
    return shift && shift->phase == phase;
}

static bool is_working(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity, (void)actor;
    return is_in_phase(sim, PHASE_WORK);
}

static bool is_evacuating(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)entity, (void)actor;
    return is_in_phase(sim, PHASE_EVACUATION);
}

static bool is_recallable(const Sim *sim, EntityRef entity, EntityRef actor) {
    return is_evacuating(sim, entity, actor) && sim->state.tick < shift_in(sim)->recallable &&
           !rounds_is_overdue(sim, shift_in(sim));
}

static void call_by_console(Sim *sim, EntityRef entity, EntityRef actor) {
    if (is_working(sim, entity, actor))
        evacuation_call(sim);
}

static void recall_by_console(Sim *sim, EntityRef entity, EntityRef actor) {
    if (is_recallable(sim, entity, actor))
        evacuation_recall(sim);
}

const ConditionType evacuation_conditions[] = {{"round_at_work", is_working, false},
                                               {"evacuation_called", is_evacuating, false},
                                               {"evacuation_recallable", is_recallable, false},
                                               {0}};
const ActionType evacuation_actions[] = {
    {"call_evacuation", call_by_console}, {"recall_evacuation", recall_by_console}, {0}};
