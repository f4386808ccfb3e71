#include "content/job.h"

DEFINE_FIELDS(Job, job, JOB_FIELDS, .rank = 500, .crew = true, .posts = 10000);

static bool check_has(const Content *content, NameId archetype, const char *component,
                      Error *error) {
    ComponentId id = 0;
    return (schema_require(&content->schema, slice_of(component), &id, error) &&
            archetype_component(content, archetype, content->schema.components[id])) ||
           error_set(error, "\"%s\" has no %s component",
                     content_name(content, KIND_ARCHETYPE, archetype), component);
}

static bool check_items(const Content *content, const NameList *items, Error *error) {
    for (uint32_t i = 0; i < items->count; i++)
        if (!check_has(content, items->items[i], "item", error))
            return false;
    return true;
}

bool job_check(const Content *content, NameId id, Error *error) {
    const Job *job = &content->jobs[id];
    return (job->title.bytes[0] || error_set(error, "it needs a title")) &&
           (!job->card || check_has(content, job->card, "item", error) ||
            error_prefix(error, "card: ")) &&
           (check_items(content, &job->kit, error) || error_prefix(error, "kit: ")) &&
           (check_items(content, &job->stacks, error) || error_prefix(error, "stacks: "));
}
