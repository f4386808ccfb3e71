// The verbs about incidents, goals and the traitor. None is for players.
#include "console/verbs.h"

#include "rules/plots/director.h"
#include "rules/plots/incidents.h"
#include "rules/plots/objectives.h"
#include "rules/plots/traitor.h"
#include "rules/shift/verdict.h"

static Json *name_of(const Sim *sim, NameKind kind, NameId id) {
    return json_object_new_string(content_name(sim->content, kind, id));
}

static ANSWER(answer_incidents) {
    const Sim *sim = console->sim;
    Json *known = json_object_new_array(), *coming = json_object_new_array();
    for (NameId incident = 1; incident < names_count(&sim->content->names[KIND_INCIDENT]);
         incident++)
        json_object_array_add(known, name_of(sim, KIND_INCIDENT, incident));
    for (Cursor each = entities_with(sim->entities, &befalling_fields); cursor_next(&each);) {
        const Befalling *state = befalling_of(sim->entities, each.entity);
        Json *line = json_object_new_object();
        json_object_object_add(line, "incident", name_of(sim, KIND_INCIDENT, state->incident));
        json_add_int(line, "strikes", state->left);
        json_add_count(line, "ticks", state->due - MIN(state->due, sim->state.tick));
        json_object_array_add(coming, line);
    }
    const Director *director =
        director_of(sim->entities, entities_first(sim->entities, &director_fields));
    json_object_object_add(result, "known", known);
    json_object_object_add(result, "coming", coming);
    json_object_object_add(result, "last",
                           name_of(sim, KIND_INCIDENT, director ? director->last : 0));
    return true;
}

static Json *list_objectives(const Sim *sim, bool traitors) {
    Json *list = json_object_new_array();
    for (Cursor each = entities_with(sim->entities, &objective_fields); cursor_next(&each);) {
        const Objective *objective = objective_of(sim->entities, each.entity);
        if ((objective_side(sim, objective) == SIDE_TRAITOR) != traitors)
            continue;
        Verdict verdict = objective_verdict(sim, objective);
        Json *line = json_object_new_object();
        json_object_object_add(line, "goal", name_of(sim, KIND_GOAL, objective->goal));
        json_add_text(line, "text", verdict.text.bytes);
        json_add_int(line, "reached", objective->reached);
        json_add_int(line, "amount", objective->amount);
        json_add_bool(line, "met", objective->met);
        json_object_array_add(list, line);
    }
    return list;
}

static ANSWER(answer_goals) {
    json_object_object_add(result, "goals", list_objectives(console->sim, false));
    return true;
}

static ANSWER(answer_traitor) {
    Sim *sim = console->sim;
    Recruit recruit = *(const Recruit *)arguments;
    if (recruit.entity && !submit_recruit(sim, recruit, NULL, error))
        return false;
    json_add_count(result, "entity", traitor_body(sim).id);
    json_object_object_add(result, "goals", list_objectives(sim, true));
    return true;
}

const Verb plot_verbs[] = {
    {"incident", "NAME [SECONDS]", "Start an incident, with that much warning", COMMAND(befall),
     .optional = 1},
    {"incidents", "", "The incidents that there are, and those under way", &no_arguments_fields,
     .answer = answer_incidents},
    {"goal", "NAME [AMOUNT]", "Set one more goal", COMMAND(assign_goal), .optional = 1},
    {"goals", "", "The crew's goals, and how they stand", &no_arguments_fields,
     .answer = answer_goals},
    {"traitor", "[E]", "Who the traitor is and how they fare, or make E the traitor",
     &recruit_fields, .optional = 1, .answer = answer_traitor},
    {0},
};
