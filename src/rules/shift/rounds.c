#include "rules/shift/rounds.h"

#include "base/random.h"
#include "rules/jobs/posts.h"
#include "rules/plots/announcements.h"
#include "rules/shift/evacuation.h"
#include "rules/shift/lobby.h"
#include "rules/shift/roll.h"
#include "sim/players.h"

#include <stdio.h>

enum {
    // From when the first player is ready, and from when all are.
    LOBBY_TICKS = 60 * TICKS_PER_SECOND,
    LAST_CALL_TICKS = 3 * TICKS_PER_SECOND,
    WORK_TICKS = 30 * 60 * TICKS_PER_SECOND,
    SUMMARY_TICKS = 60 * TICKS_PER_SECOND,
    // The tick of each second on which posts are reviewed.
    REVIEW_TICK = 17,
};

const char *const setting_names[] = {"as_it_is", "off", "on", NULL};
static const char *const move_names[] = {"start", "evacuate", "recall", "end",
                                         "next",  "wait",     NULL};

Shift *rounds_edit(Sim *sim) {
    EntityRef entity = entities_first(sim->entities, &shift_fields);
    return shift_edit(sim->entities,
                      entity.slot ? entity : sim_spawn_named(sim, "shift", vec3(0, 0, 0)));
}

bool rounds_is_overdue(const Sim *sim, const Shift *shift) {
    return shift->length && sim->state.tick >= shift->began + shift->length;
}

void rounds_announce(Sim *sim, const char *title, const char *text, const char *sound) {
    Announcement announcement = {.grave = shift_in(sim)->phase == PHASE_EVACUATION};
    snprintf(announcement.title.bytes, sizeof announcement.title.bytes, "%s", title);
    snprintf(announcement.text.bytes, sizeof announcement.text.bytes, "%s", text);
    announcement.sound = content_find(sim->content, KIND_SOUND, sound);
    announce(sim, 0, announcement);
}

static void choose(bool *value, uint32_t setting) {
    *value = setting ? setting == SETTING_ON : *value;
}

static bool apply_shift_rules(Sim *sim, const ShiftRules *rules, EntityId *result, Error *error) {
    Shift *shift = sim->kind->land ? NULL : rounds_edit(sim);
    if (!shift)
        return error_set(error, "only a station has a shift");
    choose(&shift->events, rules->events);
    choose(&shift->traitor, rules->traitor);
    choose(&shift->respawn, rules->respawn);
    shift->events_chosen |= rules->events != SETTING_AS_IT_IS;
    if (rules->minutes >= 0)
        shift->length = (uint64_t)ceil(rules->minutes * 60 * TICKS_PER_SECOND);
    if (rules->countdown > 0)
        shift->countdown = (uint64_t)ceil(rules->countdown * TICKS_PER_SECOND);
    *result = entities_first(sim->entities, &shift_fields).id;
    return true;
}
DEFINE_COMMAND(ShiftRules, shift_rules, SHIFT_RULES_FIELDS, .minutes = -1);

bool rounds_open(Sim *sim, const Shift *before, Error *error) {
    NameId applicant = 0;
    if (!content_require(sim->content, KIND_ARCHETYPE, slice_of("applicant"), &applicant, error))
        return false;
    Shift *shift = rounds_edit(sim);
    if (!shift)
        return error_set(error, "rounds need the archetype \"shift\"");
    *shift = before ? *before : *shift;
    shift->length = before ? shift->length : WORK_TICKS;
    shift->phase = PHASE_LOBBY;
    shift->round += shift->round < INT32_MAX;
    shift->began = shift->ends = shift->recallable = 0;
    reception_add(sim->entities, entities_first(sim->entities, &shift_fields))->body = applicant;
    posts_clear(sim);
    sim_settle(sim);
    return true;
}

uint64_t rounds_phase_ends(const Shift *shift) {
    return shift->phase == PHASE_WORK && shift->length ? shift->began + shift->length : shift->ends;
}

bool rounds_next_is_due(const Sim *sim) {
    const Shift *shift = shift_in(sim);
    return shift && shift->phase == PHASE_SUMMARY && sim->state.tick >= shift->ends;
}

uint64_t rounds_next_seed(uint64_t seed) {
    return random_next(&seed) >> 11;
}

static void start_work(Sim *sim) {
    Shift *shift = rounds_edit(sim);
    shift->phase = PHASE_WORK;
    shift->began = sim->state.tick;
    shift->ends = 0;
    lobby_send_in(sim);
    posts_fill(sim);
    rounds_announce(sim, "The shift begins", "Good morning, crew. To your posts.", "shift/start");
}

static void sum_up(Sim *sim) {
    evacuation_leave(sim);
    lobby_forget_who_is_ready(sim);
    Shift *shift = rounds_edit(sim);
    shift->phase = PHASE_SUMMARY;
    shift->ends = sim->state.tick + SUMMARY_TICKS;
    roll_count_heads(sim);
    rounds_announce(sim, "The shift is over", "The shuttle has left the station.", "shift/end");
}

static bool require_phase(const Shift *shift, Phase first, Phase last, Error *error) {
    return (shift->phase >= first && shift->phase <= last) ||
           error_set(error, "that cannot be done in the round's phase, which is %s",
                     phase_names[shift->phase]);
}

static bool apply_round_move(Sim *sim, const RoundMoveOrder *order, EntityId *result,
                             Error *error) {
    static const Phase phases[][2] = {[MOVE_START] = {PHASE_LOBBY, PHASE_LOBBY},
                                      [MOVE_EVACUATE] = {PHASE_WORK, PHASE_WORK},
                                      [MOVE_RECALL] = {PHASE_EVACUATION, PHASE_EVACUATION},
                                      [MOVE_END] = {PHASE_WORK, PHASE_EVACUATION},
                                      [MOVE_NEXT] = {PHASE_SUMMARY, PHASE_SUMMARY},
                                      [MOVE_WAIT] = {PHASE_SUMMARY, PHASE_SUMMARY}};
    const Shift *shift = shift_in(sim);
    if (!shift || shift->phase == PHASE_ENDLESS)
        return error_set(error, "this world has no rounds; start one with --rounds");
    if (!require_phase(shift, phases[order->move][0], phases[order->move][1], error))
        return false;
    if (order->move == MOVE_RECALL && rounds_is_overdue(sim, shift))
        return error_set(error, "the shift's time is up; give it more minutes first");
    if (order->move == MOVE_START) {
        start_work(sim);
    } else if (order->move == MOVE_EVACUATE) {
        evacuation_call(sim);
    } else if (order->move == MOVE_RECALL) {
        evacuation_recall(sim);
    } else if (order->move == MOVE_END) {
        sum_up(sim);
    } else {
        lobby_forget_who_is_ready(sim);
        rounds_edit(sim)->ends = sim->state.tick + (order->move == MOVE_WAIT ? SUMMARY_TICKS : 0);
    }
    *result = entities_first(sim->entities, &shift_fields).id;
    return true;
}
DEFINE_COMMAND(RoundMoveOrder, round_move, ROUND_MOVE_FIELDS, .move = MOVE_START);

// A lobby waits for its first player to be ready, and neither it nor a summary waits long once all
// are.
static void follow_readiness(Sim *sim, const Shift *shift) {
    Readiness players = lobby_readiness(sim);
    uint64_t ends = shift->ends, now = sim->state.tick;
    if (shift->phase == PHASE_LOBBY)
        ends = !players.ready ? 0 : ends ? ends : now + LOBBY_TICKS;
    if (players.ready && players.ready == players.present)
        ends = MIN(ends, now + LAST_CALL_TICKS);
    if (ends != shift->ends)
        rounds_edit(sim)->ends = ends;
}

void rounds_step(Sim *sim) {
    const Shift *shift = shift_in(sim);
    if (!shift)
        return;
    Phase phase = shift->phase;
    uint64_t now = sim->state.tick;
    if (phase == PHASE_LOBBY || phase == PHASE_SUMMARY)
        follow_readiness(sim, shift);
    if (phase == PHASE_LOBBY && shift->ends && now >= shift->ends)
        start_work(sim);
    else if (phase == PHASE_WORK && rounds_is_overdue(sim, shift))
        evacuation_call(sim);
    else if (phase == PHASE_EVACUATION && now >= shift->ends)
        sum_up(sim);
    else if (phase == PHASE_EVACUATION)
        evacuation_step(sim);
    if (now % TICKS_PER_SECOND == REVIEW_TICK && (phase == PHASE_ENDLESS || phase == PHASE_WORK))
        posts_review(sim, phase == PHASE_ENDLESS);
}
