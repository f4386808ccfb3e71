#include "content/experiment.h"

DEFINE_FIELDS(Experiment, experiment, EXPERIMENT_FIELDS, .seconds = 60, .trace_seconds = 900);

bool experiment_check(const Content *content, NameId id, Error *error) {
    const Experiment *own = &content->experiments[id];
    if (!own->title.bytes[0] || !own->sample || !amounts_total(&own->points))
        return error_set(error, "it needs a title, a sample and some points");
    if (amounts_total(&own->trace) * own->seconds >=
        amounts_total(&own->points) * own->trace_seconds)
        return error_set(error, "trace_seconds: a trace point must take longer than the others");
    for (NameId other = 1; other < id; other++)
        if (content->experiments[other].sample == own->sample)
            return error_set(error, "sample: \"%s\" is the sample of %s too",
                             content_name(content, KIND_TAG, own->sample),
                             content_name(content, KIND_EXPERIMENT, other));
    return true;
}

NameId experiment_on(const Content *content, NameId archetype) {
    const Archetype *sample = &content->archetypes[archetype];
    for (size_t i = sample->tags.count; i--;)
        for (NameId id = 1; id < names_count(&content->names[KIND_EXPERIMENT]); id++)
            if (content->experiments[id].sample == sample->tags.items[i])
                return id;
    return 0;
}

Amounts experiment_yield(const Experiment *experiment, int32_t seconds) {
    int64_t first = MIN(seconds, experiment->seconds),
            further = MIN(seconds - first, experiment->trace_seconds);
    Amounts yield = {0};
    for (NameId id = 1; id < AMOUNT_LIMIT; id++)
        yield.of[id] = experiment->points.of[id] * first / experiment->seconds +
                       experiment->trace.of[id] * further / experiment->trace_seconds;
    return yield;
}

int32_t experiment_length(const Experiment *experiment) {
    return experiment->seconds +
           (amounts_total(&experiment->trace) ? experiment->trace_seconds : 0);
}
