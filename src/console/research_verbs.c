// The verbs about research.
#include "console/verbs.h"

#include "rules/research/research.h"

static ANSWER(answer_research) {
    const Content *content = console->sim->content;
    Knowledge knowledge = research_knowledge(console->sim);
    Json *points = json_object_new_object(), *left = json_object_new_object(),
         *unlocked = json_object_new_array();
    for (NameId science = 1; science < science_count(content); science++) {
        const char *name = content_name(content, KIND_SCIENCE, science);
        json_add_int(points, name, knowledge.earned.of[science]);
        json_add_int(left, name, knowledge_points(&knowledge, science));
    }
    for (NameId tech = 1; tech < names_count(&content->names[KIND_TECH]); tech++)
        if (knowledge_has(&knowledge, tech))
            json_object_array_add(unlocked,
                                  json_object_new_string(content_name(content, KIND_TECH, tech)));
    json_object_object_add(result, "points", points);
    json_object_object_add(result, "unspent", left);
    json_object_object_add(result, "unlocked", unlocked);
    json_add_int(result, "reports", knowledge.reports);
    return true;
}

const Verb research_verbs[] = {
    {"research", "", "The research points earned so far, and the techs that are unlocked",
     &no_arguments_fields, .for_players = true, .answer = answer_research},
    {"research_buy", "E CONSOLE TECH", "Have a person buy a tech at a research console",
     COMMAND(unlock), .answer = answer_research},
    {"research_grant", "SCIENCE N", "Add research points, as if they had been earned",
     COMMAND(grant), .answer = answer_research},
    {"research_unlock", "TECH", "Unlock a tech and all that it needs, for nothing",
     COMMAND(discover), .answer = answer_research},
    {0},
};
