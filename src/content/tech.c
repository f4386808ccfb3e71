#include "content/tech.h"

#include "content/experiment.h"

DEFINE_FIELDS(Tech, tech, TECH_FIELDS, .title = {""});

NameId tech_next_recipe(const Content *content, NameId tech, NameId recipe) {
    while (++recipe < names_count(&content->names[KIND_RECIPE]))
        if (content->recipes[recipe].method.tech == tech)
            return recipe;
    return 0;
}

// Whether it is `goal`, or needs it at any remove.
static bool leads_to(const Content *content, NameId id, NameId goal, bool *seen) {
    if (id == goal || seen[id])
        return id == goal;
    seen[id] = true;
    const NameList *needs = &content->techs[id].needs;
    for (uint32_t i = 0; i < needs->count; i++)
        if (leads_to(content, needs->items[i], goal, seen))
            return true;
    return false;
}

static bool check_needs(const Content *content, NameId id, Error *error) {
    bool seen[TECH_LIMIT] = {false};
    const NameList *needs = &content->techs[id].needs;
    for (uint32_t i = 0; i < needs->count; i++) {
        if (!needs->items[i])
            return error_set(error, "needs: a name is empty");
        if (leads_to(content, needs->items[i], id, seen))
            return error_set(error, "needs: \"%s\" leads back to it, in a cycle",
                             content_name(content, KIND_TECH, needs->items[i]));
    }
    return true;
}

static bool can_be_earned(const Content *content, NameId science) {
    for (NameId id = 1; id < names_count(&content->names[KIND_EXPERIMENT]); id++)
        if (content->experiments[id].points.of[science] ||
            content->experiments[id].trace.of[science])
            return true;
    return false;
}

bool tech_check(const Content *content, NameId id, Error *error) {
    const Tech *tech = &content->techs[id];
    if (names_count(&content->names[KIND_TECH]) > TECH_LIMIT)
        return id < TECH_LIMIT ||
               error_set(error, "the packs hold more than %d techs", TECH_LIMIT - 1);
    if (!tech->title.bytes[0] || !amounts_total(&tech->cost))
        return error_set(error, "it needs a title and a cost");
    if (!check_needs(content, id, error))
        return false;
    for (NameId science = 1; science < science_count(content); science++)
        if (tech->cost.of[science] && !can_be_earned(content, science))
            return error_set(error, "cost: no experiment yields \"%s\"",
                             content_name(content, KIND_SCIENCE, science));
    return tech_next_recipe(content, id, 0) ||
           error_set(error, "it unlocks nothing: no recipe has it as its \"tech\"");
}
