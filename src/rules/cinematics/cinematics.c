#include "rules/cinematics/cinematics.h"

#include "rules/cinematics/performance.h"
#include "rules/dialogue/dialogue.h"
#include "rules/dialogue/memories.h"
#include "rules/triggers/triggers.h"
#include "rules/vehicles/vehicles.h"

#include <stdio.h>

// A watcher is told each line this long before it is said.
enum { PROMPT_TICKS = TICKS_PER_SECOND };
// A watcher who is further than this from where they were was put there, and stays.
#define LONGEST_STRAY 4.0
// No more wait in one world, however often a machine asks.
enum { PERFORMANCE_LIMIT = 1024 };

DEFINE_FIELDS(Ticket, ticket, TICKET_FIELDS, .seen = 0);
DEFINE_FIELDS(Spectator, spectator, SPECTATOR_FIELDS, .seat = 0);
DEFINE_FIELDS(SceneCue, cue, CUE_FIELDS, .once = ONCE_NO);
DEFINE_FIELDS(Screening, screening, SCREENING_FIELDS, .seat = 0);
DEFINE_FIELDS(Spellbound, spellbound, SPELLBOUND_FIELDS, .seat = 0);

static EntityRef performance_at(const Sim *sim, EntityRef seat) {
    const Ticket *ticket = ticket_of(sim->entities, seat);
    EntityRef note = sim_find(sim, ticket ? ticket->performance : 0);
    return performance_of(sim->entities, note) ? note : (EntityRef){0};
}

// Cinematic 0, which is empty, if it is no seat.
static NameId shown_at(const Sim *sim, EntityRef seat) {
    const Performance *performance = performance_of(sim->entities, performance_at(sim, seat));
    return performance ? performance->cinematic : 0;
}

static bool takes_camera(const Sim *sim, EntityRef seat) {
    return sim->content->cinematics[shown_at(sim, seat)].takes_camera;
}

static EntityRef seat_of(const Sim *sim, EntityRef watcher) {
    const Spectator *spectator = spectator_of(sim->entities, watcher);
    EntityRef seat = sim_find(sim, spectator ? spectator->seat : 0);
    return shown_at(sim, seat) ? seat : (EntityRef){0};
}

static bool is_present(const Sim *sim, EntityRef entity) {
    return entity.slot && !entity_has(sim->entities, entity, &away_fields);
}

// The craft that someone is aboard, or else themselves.
static EntityRef carrier_of(const Sim *sim, EntityRef person) {
    EntityRef craft = person.slot ? vehicles_of(sim, person) : person;
    return craft.slot ? craft : person;
}

static void enthral(Sim *sim, EntityRef entity, EntityRef seat) {
    const Spellbound *bound = spellbound_of(sim->entities, entity);
    if (entity.slot && !(bound && sim_find(sim, bound->seat).slot))
        *spellbound_add(sim->entities, entity) =
            (Spellbound){seat.id, place_of(sim->entities, entity)->position};
}

// Each watcher sees what came first, except that what takes the camera goes before what does not.
static void usher(Sim *sim) {
    Entities *entities = sim->entities;
    for (Cursor each = entities_with(entities, &ticket_fields); cursor_next(&each);) {
        EntityRef watcher = sim_find(sim, ticket_of(entities, each.entity)->watcher),
                  taken = seat_of(sim, watcher);
        if (watcher.slot && shown_at(sim, each.entity) &&
            (!taken.slot || takes_camera(sim, each.entity) > takes_camera(sim, taken)))
            spectator_add(entities, watcher)->seat = each.entity.id;
    }
    for (Cursor each = entities_with(entities, &spectator_fields); cursor_next(&each);) {
        EntityRef seat = seat_of(sim, each.entity);
        if (!seat.slot) {
            spectator_drop(entities, each.entity);
            continue;
        }
        performance_stage(sim, performance_at(sim, seat));
        if (!takes_camera(sim, seat) || !is_present(sim, each.entity))
            continue;
        EntityRef craft = vehicles_of(sim, each.entity);
        enthral(sim, each.entity, seat);
        if (craft.slot && vehicles_pilot(sim, craft).id == each.entity.id)
            enthral(sim, craft, seat);
    }
}

static void hold_still(Sim *sim) {
    Entities *entities = sim->entities;
    for (Cursor each = entities_with(entities, &spellbound_fields); cursor_next(&each);) {
        Spellbound bound = *spellbound_of(entities, each.entity);
        const Ticket *ticket = ticket_of(entities, sim_find(sim, bound.seat));
        if (!ticket || !is_present(sim, sim_find(sim, ticket->watcher))) {
            spellbound_drop(entities, each.entity);
            continue;
        }
        // A craft stills itself, and those aboard with it.
        Vec3 position = place_of(entities, each.entity)->position;
        double strayed = vec3_distance(position, bound.position);
        if (strayed == 0 || inside_of(entities, each.entity) || helm_of(entities, each.entity))
            continue;
        if (strayed > LONGEST_STRAY) {
            spellbound_add(entities, each.entity)->position = position;
            continue;
        }
        place_add(entities, each.entity)->position = bound.position;
        if (motion_of(entities, each.entity))
            *motion_add(entities, each.entity) = (Motion){0};
        sim_reindex(sim, each.entity);
    }
}

static void give_seat(Sim *sim, EntityRef note, EntityRef watcher) {
    EntityRef seat = sim_spawn(sim, note.slot->archetype, (Place){0}, NULL);
    *ticket_add(sim->entities, seat) = (Ticket){.performance = note.id, .watcher = watcher.id};
    performance_add(sim->entities, note)->seats++;
}

static void leave_seat(Sim *sim, EntityRef seat) {
    Performance *performance = performance_edit(sim->entities, performance_at(sim, seat));
    if (performance && performance->seats)
        performance->seats--;
    sim_remove(sim, seat.id);
}

static Text name_of(const Sim *sim, NameId cinematic) {
    Text name = {""};
    snprintf(name.bytes, sizeof name.bytes, "%.200s",
             content_name(sim->content, KIND_CINEMATIC, cinematic));
    return name;
}

// Those who share a craft see things together.
static bool is_invited(const Sim *sim, NameId cinematic, EntityRef actor, EntityRef player) {
    return is_present(sim, player) &&
           (!actor.slot ||
            sim->content->cinematics[cinematic].billing.audience == SHOWN_TO_EVERYONE ||
            carrier_of(sim, player).id == carrier_of(sim, actor).id);
}

static void play_as(Sim *sim, SceneCue cue, EntityRef source, EntityRef actor) {
    Entities *entities = sim->entities;
    const Store *notes = &entities->stores[entities_component(entities, &performance_fields)];
    Text name = name_of(sim, cue.cinematic);
    Once once = (Once)cue.once;
    if (helm_of(entities, actor) && vehicles_pilot(sim, actor).slot)
        actor = vehicles_pilot(sim, actor);
    if (!cue.cinematic || memories_spent(sim, &name, once, actor.id) ||
        notes->owners.count - notes->dropped >= PERFORMANCE_LIMIT)
        return;
    EntityRef note = performance_make(sim, cue.cinematic, source.slot ? source : actor, actor);
    if (!note.slot)
        return;
    memories_keep(sim, &name, once, actor.id);
    if (actor.slot && entity_has(entities, actor, &person_fields) && !player_of(entities, actor))
        give_seat(sim, note, actor);
    for (Cursor each = entities_with(entities, &player_fields); cursor_next(&each);) {
        if (!is_invited(sim, cue.cinematic, actor, each.entity))
            continue;
        bool joins_in = once == ONCE_EACH && each.entity.id != actor.id;
        if (joins_in && memories_spent(sim, &name, once, each.entity.id))
            continue;
        if (joins_in)
            memories_keep(sim, &name, once, each.entity.id);
        give_seat(sim, note, each.entity);
    }
    usher(sim);
}

// `source` is what starts it and what its effects act on; with none, that is the actor. With no
// actor, it is shown to every player in the world. Nothing is done before the next tick, so an
// action may call it. Cinematic 0 is nothing.
static void cinematics_play(Sim *sim, NameId cinematic, EntityRef source, EntityRef actor) {
    play_as(sim, (SceneCue){cinematic, ONCE_NO}, source, actor);
}

static void play(Sim *sim, EntityRef entity, EntityRef actor, Operand operand) {
    cinematics_play(sim, operand.name, entity, actor);
}

static void play_cue(Sim *sim, EntityRef entity, EntityRef actor) {
    const SceneCue *cue = cue_of(sim->entities, entity);
    if (cue)
        play_as(sim, *cue, entity, actor);
}

// A trigger tells its machine only of the first who comes, so the others are looked for here.
static void cue_latecomers(Sim *sim, EntityRef entity) {
    Entities *entities = sim->entities;
    const Trigger *trigger = trigger_of(entities, entity);
    if (!trigger || !trigger->occupied || cue_of(entities, entity)->once != ONCE_EACH)
        return;
    Box box = trigger_box(trigger, place_of(entities, entity));
    for (Cursor each = entities_with(entities, &player_fields); cursor_next(&each);)
        if (is_present(sim, each.entity) &&
            box_meets(box, sim_body_box(sim, carrier_of(sim, each.entity))))
            play_cue(sim, entity, each.entity);
}

static void run_clock(Sim *sim, EntityRef seat) {
    Ticket ticket = *ticket_of(sim->entities, seat);
    EntityRef watcher = sim_find(sim, ticket.watcher);
    if (!watcher.slot || !shown_at(sim, seat)) {
        leave_seat(sim, seat);
        return;
    }
    if (!is_present(sim, watcher) || seat_of(sim, watcher).id != seat.id)
        return;
    ticket_add(sim->entities, seat)->seen = ++ticket.seen;
    Performance *performance = performance_add(sim->entities, performance_at(sim, seat));
    performance->reached = MAX(performance->reached, ticket.seen);
    if ((uint32_t)ticket.seen >= sim->content->cinematics[performance->cinematic].ticks)
        leave_seat(sim, seat);
}

// Whether all who would watch it have left the game, while others who may be waiting for what it
// does have not.
static bool is_deserted(const Sim *sim, EntityRef note) {
    bool watched = false, awaited = false;
    for (Cursor each = entities_with(sim->entities, &ticket_fields); cursor_next(&each);) {
        const Ticket *ticket = ticket_of(sim->entities, each.entity);
        watched |=
            ticket->performance == note.id && is_present(sim, sim_find(sim, ticket->watcher));
    }
    if (watched)
        return false;
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        awaited |= is_present(sim, each.entity);
    return awaited;
}

static void carry_on(Sim *sim, EntityRef note) {
    Performance performance = *performance_of(sim->entities, note);
    bool ends = !performance.seats || (!performance.over && is_deserted(sim, note));
    if (ends || performance.reached)
        performance_catch_up(sim, note, ends);
    if (!performance.seats)
        performance_remove(sim, note.id);
}

static void step(Sim *sim) {
    Entities *entities = sim->entities;
    for (Cursor each = entities_with(entities, &cue_fields); cursor_next(&each);)
        cue_latecomers(sim, each.entity);
    for (Cursor each = entities_with(entities, &ticket_fields); cursor_next(&each);)
        run_clock(sim, each.entity);
    for (Cursor each = entities_with(entities, &performance_fields); cursor_next(&each);)
        carry_on(sim, each.entity);
    usher(sim);
    hold_still(sim);
}

static bool apply_skip_scene(Sim *sim, const SkipScene *skip, EntityId *result, Error *error) {
    EntityRef watcher;
    if (!sim_require(sim, skip->entity, &watcher, error))
        return false;
    EntityRef seat = seat_of(sim, watcher), note = performance_at(sim, seat);
    if (!seat.slot || (skip->seat && skip->seat != seat.id))
        return error_set(error, "There is nothing to skip");
    *result = watcher.id;
    leave_seat(sim, seat);
    carry_on(sim, note);
    usher(sim);
    hold_still(sim);
    return true;
}
DEFINE_COMMAND(SkipScene, skip_scene, SKIP_SCENE_FIELDS, .seat = 0);

static bool apply_play_scene(Sim *sim, const PlayScene *order, EntityId *result, Error *error) {
    EntityRef actor = {0};
    if (!order->cinematic)
        return error_set(error, "name a cinematic");
    if (order->actor && !sim_require(sim, order->actor, &actor, error))
        return false;
    *result = actor.id;
    cinematics_play(sim, order->cinematic, actor, actor);
    return true;
}
DEFINE_COMMAND(PlayScene, play_scene, PLAY_SCENE_FIELDS, .actor = 0);

Screening cinematics_screening(const Sim *sim, EntityRef watcher) {
    EntityRef seat = seat_of(sim, watcher);
    if (!seat.slot)
        return (Screening){0};
    uint64_t seen = (uint64_t)ticket_of(sim->entities, seat)->seen;
    return (Screening){shown_at(sim, seat), seat.id, sim->state.tick - MIN(seen, sim->state.tick)};
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    Screening screening = cinematics_screening(sim, player);
    if (!screening.cinematic)
        return;
    briefing->put(briefing, &screening_fields, &screening);
    performance_brief(sim, performance_at(sim, seat_of(sim, player)), player, briefing);
    const Cinematic *cinematic = &sim->content->cinematics[screening.cinematic];
    uint64_t now = sim->state.tick - screening.began;
    VEC_EACH (beat, &cinematic->beats) {
        if (!beat->utterance.say.bytes[0] || beat->begins > now + PROMPT_TICKS ||
            now > beat->begins + beat->ticks + PROMPT_TICKS)
            continue;
        Remark remark = dialogue_remark(sim, &beat->utterance, (EntityRef){0}, player);
        remark.turn = (int32_t)(beat - cinematic->beats.items);
        briefing->put(briefing, &remark_fields, &remark);
    }
}

const Family cinematics_family = {
    .components =
        (const FieldTable *const[]){&cue_fields, &performance_fields, &chalk_fields, &ticket_fields,
                                    &spectator_fields, &spellbound_fields, NULL},
    .commands = (const CommandType *const[]){&play_scene_command, NULL},
    .requests = (const CommandType *const[]){&skip_scene_command, NULL},
    .news = (const FieldTable *const[]){&screening_fields, &chalk_fields, NULL},
    .actions = (const ActionType[]){{"cue", play_cue}, {0}},
    .operations = (const OperationType[]){{"play", KIND_CINEMATIC, play}, {0}},
    .brief = brief,
    .step = step,
};
