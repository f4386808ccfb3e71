// Locking someone up, and letting them out.
#include "rules/security/security.h"

#include "rules/crew/mind.h"
#include "rules/hands/holding.h"
#include "rules/health/health.h"
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"
#include "sim/events.h"
#include "sim/machine.h"
#include "sim/players.h"

#include <stdio.h>

// In blocks: how far from its floor a cell's doors may be, and beyond which a prisoner has escaped.
#define DOOR_RANGE 3.0
#define ESCAPE_RANGE 5.0
// In seconds: how long a prisoner lies while the officer leaves, and has to find the way out.
#define SHOVED 5.0
#define PAROLE 120.0

bool cells_is_escorting(const Sim *sim, EntityRef cell, EntityRef officer) {
    (void)cell;
    return entity_has(sim->entities, dragging_load(sim, officer), &cuffed_fields);
}

static void seize(Sim *sim, EntityRef prisoner, EntityRef officer, NameId tag) {
    for (EntityRef item; (item = holding_find(sim, prisoner.id, tag)).slot;)
        items_hand_to(sim, item, officer, hands_eye(sim, officer));
}

void cells_jail(Sim *sim, EntityRef cell, EntityRef officer) {
    EntityRef prisoner = dragging_load(sim, officer);
    if (!prisoner.slot || !brig_of(sim->entities, cell))
        return;
    Brig brig = *brig_of(sim->entities, cell);
    const Suspect *suspect = suspect_of(sim->entities, prisoner);
    double seconds = suspect && suspect->armed ? brig.armed_seconds : brig.seconds;
    *sentence_add(sim->entities, prisoner) = (Sentence){mind_after(sim, seconds), cell.id, 0};
    *pass_add(sim->entities, prisoner) = (Pass){.suspended = true};
    suspect_drop(sim->entities, prisoner);
    for (uint32_t i = 0; i < brig.seizes.count; i++)
        seize(sim, prisoner, officer, brig.seizes.items[i]);
    dragging_end(sim, prisoner);
    machine_tell_by(sim, prisoner, "uncuff", officer.id);
    items_place(sim, prisoner, cell_foot(sim_cell(sim, cell)));
    char line[64];
    snprintf(line, sizeof line, "You are locked up for %.0f seconds", seconds);
    sim_emit(sim, &refused_fields, &(Refused){prisoner.id, slice_of(line)});
    health_wound(sim, prisoner, (Wound){.stun = SHOVED});
}

// Those that ask for a card and meet the box, in the order of their numbers.
static void list_doors(const Sim *sim, Box box, EntityIds *doors) {
    doors->count = 0;
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (box_meets(other->box, box) && leaves_of(sim->entities, entity) &&
            reader_of(sim->entities, entity))
            VEC_PUSH(doors, other->id);
    }
    entity_ids_sort(doors);
}

// The doors between them and their own place that their card does not open.
static CountList find_way_out(Sim *sim, EntityRef prisoner) {
    Crew *crew = crew_of(sim);
    const Worker *worker = worker_of(sim->entities, prisoner);
    Vec3 home = worker ? worker->home : players_spawn_place(sim).position;
    CountList doors = {0};
    Int3 cell;
    ways_start(&crew->ways, sim, (Wayfarer){prisoner, .masterly = true}, &(int32_t){0});
    if (!ways_find(&crew->ways, (Mark){.box = box_standing(home, sim->kind->person_size)}, &cell))
        return doors;
    ways_trace(&crew->ways, cell);
    for (size_t i = crew->ways.path.count; i--;) {
        list_doors(sim, box_of_cells(cells_around(crew->ways.path.items[i], 0)), &crew->candidates);
        VEC_EACH (id, &crew->candidates)
            if (doors.count < NAME_LIST_LIMIT &&
                (!doors.count || doors.items[doors.count - 1] != *id) &&
                !items_admit(sim, sim_find(sim, *id), prisoner))
                doors.items[doors.count++] = *id;
    }
    return doors;
}

static void release(Sim *sim, EntityRef prisoner) {
    pass_drop(sim->entities, prisoner);
    CountList doors = find_way_out(sim, prisoner);
    pass_add(sim->entities, prisoner)->doors = doors;
    sentence_edit(sim->entities, prisoner)->parole = mind_after(sim, PAROLE);
    sim_emit(sim, &refused_fields,
             &(Refused){prisoner.id, slice_of("You are free to go: the doors will let you out")});
    sim_sound_named(sim, "door/bolt", hands_eye(sim, prisoner));
}

void cells_serve(Sim *sim, EntityRef prisoner) {
    Sentence sentence = *sentence_of(sim->entities, prisoner);
    const Place *cell = place_of(sim->entities, sim_find(sim, sentence.cell));
    Vec3 position = items_position(sim, prisoner);
    bool escaped =
        !sentence.parole && (!cell || vec3_distance(cell->position, position) > ESCAPE_RANGE);
    // A boarder is held for good.
    bool served = sim->state.tick >= sentence.ends && !machine_is(sim, prisoner, "hostile");
    if (escaped || health_dead(sim, prisoner) ||
        (sentence.parole && sim->state.tick >= sentence.parole)) {
        sentence_drop(sim->entities, prisoner);
        pass_drop(sim->entities, prisoner);
        if (escaped && cell)
            security_accuse(sim, prisoner, false);
    } else if (!sentence.parole && served) {
        release(sim, prisoner);
    } else if (!sentence.parole && cell) {
        EntityIds *doors = &crew_of(sim)->candidates;
        list_doors(sim, box_grow((Box){cell->position, cell->position}, DOOR_RANGE), doors);
        // Not one that has only just opened, so that the officer can leave.
        VEC_EACH (id, doors)
            if (sim->state.tick / TICKS_PER_SECOND % 2)
                machine_tell(sim, sim_find(sim, *id), "close");
    }
}

void cells_brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    const Sentence *sentence = sentence_of(sim->entities, player);
    if (!sentence || sentence->ends <= sim->state.tick)
        return;
    Verdict verdict = {{"The brig"}, {"Your sentence"}, {""}, false};
    snprintf(verdict.figure.bytes, sizeof verdict.figure.bytes, "%.0f s left",
             ceil((double)(sentence->ends - sim->state.tick) * TICK_SECONDS));
    briefing->put(briefing, &verdict_fields, &verdict);
}
