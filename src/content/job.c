#include "content/job.h"

DEFINE_FIELDS(Job, job, JOB_FIELDS, .title = {""});

bool job_check(const Content *content, NameId id, Error *error) {
    return content->jobs[id].title.bytes[0] || error_set(error, "it needs a title");
}
