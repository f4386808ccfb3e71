#include "rules/plots/objectives.h"

#include "rules/health/health.h"
#include "rules/jobs/jobs.h"
#include "rules/plots/announcements.h"
#include "rules/plots/census.h"
#include "rules/plots/measures.h"
#include "rules/plots/plots.h"
#include "rules/plots/traitor.h"

#include <stdio.h>

enum { OBJECTIVE_LIMIT = 32 };

DEFINE_FIELDS(Objective, objective, OBJECTIVE_FIELDS, .met = false);

Side objective_side(const Sim *sim, const Objective *objective) {
    return sim->content->goals[objective->goal].side;
}

static uint64_t count_objectives(const Sim *sim) {
    uint64_t count = 0;
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);)
        count++;
    return count;
}

static void fill_in(Text *text, const char *mark, const char *value) {
    Text before = *text;
    const char *at = strstr(before.bytes, mark);
    if (!at || strlen(before.bytes) + strlen(value) >= sizeof before.bytes)
        return;
    *text = (Text){0};
    char *end = stpncpy(text->bytes, before.bytes, (size_t)(at - before.bytes));
    stpcpy(stpcpy(end, value), at + strlen(mark));
}

Verdict objective_verdict(const Sim *sim, const Objective *objective) {
    const Goal *goal = &sim->content->goals[objective->goal];
    Verdict verdict = {.text = goal->title, .met = objective->met};
    char amount[16];
    snprintf(amount, sizeof amount, "%d", objective->amount);
    fill_in(&verdict.text, "{amount}", amount);
    fill_in(&verdict.text, "{victim}", objective->victim_name.bytes);
    char *figure = verdict.figure.bytes;
    if (measure_is_percent(goal->measure))
        snprintf(figure, sizeof verdict.figure, "%d%%", objective->reached);
    else if (goal->at_most)
        snprintf(figure, sizeof verdict.figure, "%d", objective->reached);
    else if (objective->amount > 1)
        snprintf(figure, sizeof verdict.figure, "%d of %d", objective->reached, objective->amount);
    return verdict;
}

void objectives_brief(const Sim *sim, bool traitors, const char *heading, Briefing *briefing) {
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);) {
        const Objective *objective = objective_of(sim->entities, each.entity);
        if (!objective->goal || (objective_side(sim, objective) == SIDE_TRAITOR) != traitors)
            continue;
        Verdict verdict = objective_verdict(sim, objective);
        snprintf(verdict.heading.bytes, sizeof verdict.heading, "%s", heading);
        briefing->put(briefing, &verdict_fields, &verdict);
    }
}

static void celebrate(Sim *sim, const Goal *goal, Objective *objective) {
    if (goal->side != SIDE_TRAITOR)
        announce(sim, 0,
                 (Announcement){.title = {"Goal achieved"},
                                .text = objective_verdict(sim, objective).text});
    while (goal->grows > 1 && objective->met && objective->amount < GOAL_AMOUNT_LIMIT) {
        objective->amount =
            (int32_t)fmin(ceil(fmax(objective->amount, 1) * goal->grows), GOAL_AMOUNT_LIMIT);
        objective->met = objective->reached >= objective->amount;
    }
}

static void measure(Sim *sim, EntityRef note) {
    Objective objective = *objective_of(sim->entities, note);
    const Goal *goal = &sim->content->goals[objective.goal];
    bool lasting = goal->lasting || goal->grows > 1;
    if (!objective.goal || (lasting && objective.met))
        return;
    measure_take(sim, goal, &objective);
    objective.met = goal->at_most ? objective.reached <= objective.amount
                                  : objective.reached >= objective.amount;
    if (lasting && objective.met)
        celebrate(sim, goal, &objective);
    if (fields_differing(&objective_fields, &objective, objective_of(sim->entities, note)))
        *objective_edit(sim->entities, note) = objective;
}

void objectives_measure_one(Sim *sim, uint64_t turn) {
    uint64_t count = count_objectives(sim), index = 0;
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);)
        if (count && index++ == turn % count)
            measure(sim, each.entity);
}

void objectives_measure_all(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);)
        measure(sim, each.entity);
}

// Leaves them in the scratch list.
static bool find_victims(Sim *sim) {
    sim->scratch.count = 0;
    for (Cursor each = entities_with(sim->entities, &employee_fields); cursor_next(&each);)
        if (jobs_is_crew(sim, each.entity) && each.entity.slot->space_handle &&
            !health_dead(sim, each.entity) && each.entity.id != traitor_body(sim).id)
            VEC_PUSH(&sim->scratch, each.entity.id);
    return sim->scratch.count > 0;
}

static EntityId assign(Sim *sim, Random *random, NameId goal, int32_t amount) {
    Objective objective = {.goal = goal, .amount = amount};
    if (sim->content->goals[goal].measure == MEASURE_KILLED && find_victims(sim)) {
        objective.victim = draw_one_of(random, &sim->scratch);
        snprintf(objective.victim_name.bytes, sizeof objective.victim_name, "%s",
                 sim_title(sim, sim_find(sim, objective.victim)));
    }
    EntityRef note = sim_spawn_named(sim, "notes/objective", vec3(0, 0, 0));
    if (!note.slot)
        return 0;
    *objective_add(sim->entities, note) = objective;
    measure(sim, note);
    return note.id;
}

static bool is_possible(Sim *sim, const Goal *goal) {
    if (goal->measure == MEASURE_KILLED && !find_victims(sim))
        return false;
    if (goal->needs)
        census_tagged(sim, &(NameList){1, {goal->needs}}, &sim->scratch);
    return !goal->needs || sim->scratch.count;
}

static bool is_set(const Sim *sim, NameId goal) {
    bool set = false;
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);)
        set |= objective_of(sim->entities, each.entity)->goal == goal;
    return set;
}

static bool may_draw(Sim *sim, NameId id, Side side) {
    const Goal *goal = &sim->content->goals[id];
    return goal->side == side && !is_set(sim, id) && count_objectives(sim) < OBJECTIVE_LIMIT &&
           (side != SIDE_TRAITOR || !goal->players_only ||
            player_of(sim->entities, traitor_body(sim))) &&
           is_possible(sim, goal);
}

void objectives_draw(Sim *sim, Random *random, Side side, int32_t count) {
    const Goal *goals = sim->content->goals;
    NameId end = names_count(&sim->content->names[KIND_GOAL]);
    bool measured[MEASURE_COUNT] = {0};
    for (; count > 0; count--) {
        Raffle raffle = {0};
        for (NameId id = 1; id < end; id++)
            if (side != SIDE_STANDING && !goals[id].always && !measured[goals[id].measure] &&
                may_draw(sim, id, side))
                raffle_offer(&raffle, random, id, goals[id].weight);
        if (!raffle.drawn)
            break;
        measured[goals[raffle.drawn].measure] = true;
        assign(sim, random, raffle.drawn, goals[raffle.drawn].amount);
    }
    for (NameId id = 1; id < end; id++)
        if ((side == SIDE_STANDING || goals[id].always) && may_draw(sim, id, side))
            assign(sim, random, id, goals[id].amount);
}

static bool apply_assign_goal(Sim *sim, const AssignGoal *order, EntityId *result, Error *error) {
    const Goal *goal = &sim->content->goals[order->goal];
    if (!order->goal)
        return error_set(error, "the goal has no name");
    if (count_objectives(sim) >= OBJECTIVE_LIMIT)
        return error_set(error, "%d goals are set already", OBJECTIVE_LIMIT);
    if (goal->side == SIDE_TRAITOR && !traitor_body(sim).id)
        return error_set(error, "that goal is a traitor's, and there is none");
    if (!is_possible(sim, goal))
        return error_set(error, "this world lacks what that goal is about");
    Random random = plots_secret_stream(sim);
    *result = assign(sim, &random, order->goal, order->amount < 0 ? goal->amount : order->amount);
    return *result || error_set(error, "no pack has the archetype notes/objective");
}
DEFINE_COMMAND(AssignGoal, assign_goal, ASSIGN_GOAL_FIELDS, .amount = -1);
