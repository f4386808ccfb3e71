// rules/jobs/jobs.h: who has which job, and where each starts.
#pragma once
#include "sim/commands.h"

#define EMPLOYEE_FIELDS(X, S) X(S, NAME, job, "What they do", .kind = KIND_JOB)
// One who is spawned with it gets the job's kit and card.
DECLARE_COMPONENT(Employee, employee, EMPLOYEE_FIELDS);

#define POST_FIELDS(X, S) X(S, NAME, job, "Whose place it is", .kind = KIND_JOB)
// In a map, it is where one person with that job starts.
DECLARE_COMPONENT(Post, post, POST_FIELDS);

extern const Family jobs_family;
