// content/job.h: a job on the station.
#pragma once
#include "content/content.h"

#define JOB_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Job, job, JOB_FIELDS);

bool job_check(const Content *content, NameId id, Error *error);
