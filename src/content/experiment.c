#include "content/experiment.h"

DEFINE_FIELDS(Experiment, experiment, EXPERIMENT_FIELDS, .title = {""});

bool experiment_check(const Content *content, NameId id, Error *error) {
    return content->experiments[id].title.bytes[0] || error_set(error, "it needs a title");
}
