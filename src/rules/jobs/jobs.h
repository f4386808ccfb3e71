// rules/jobs/jobs.h: who has which job, and where each starts.
#pragma once
#include "sim/commands.h"

#define EMPLOYEE_FIELDS(X, S) X(S, NAME, job, "What they do", .kind = KIND_JOB)
// One who is spawned with it gets the job's kit and card, and a name and looks if they have none.
DECLARE_COMPONENT(Employee, employee, EMPLOYEE_FIELDS);

#define POST_FIELDS(X, S) X(S, NAME, job, "Whose place it is", .kind = KIND_JOB)
// In a map, it is where one person with that job starts.
DECLARE_COMPONENT(Post, post, POST_FIELDS);

#define BADGE_FIELDS(X, S)                  \
    X(S, TEXT, owner, "Whose it is", PLAIN) \
    X(S, NAME, job, "What they are, or none", .kind = KIND_JOB)
// What is written on an ID card.
DECLARE_COMPONENT(Badge, badge, BADGE_FIELDS);

extern const Family jobs_family;

// Writes on a card, and names it after that. What it opens stays as it is.
void jobs_write_card(Sim *sim, EntityRef card, Badge badge);
// Whether they have a job that is one of the station's own.
bool jobs_is_crew(const Sim *sim, EntityRef person);
