// rules/jobs/kits.h: what comes with a job.
#pragma once
#include "rules/jobs/jobs.h"

#define ISSUED_FIELDS(X, S) X(S, ENTITY, to, "Whose kit it is part of", SECRET)
DECLARE_COMPONENT(Issued, issued, ISSUED_FIELDS);

// The card, kit and uniform of the job that they have. The card replaces a plain one that they
// wear.
void kits_issue(Sim *sim, EntityRef person);
// Takes back what they still carry of those.
void kits_take_back(Sim *sim, EntityRef person);
// The card that their archetype starts with, for one who has no job.
void kits_issue_plain_card(Sim *sim, EntityRef person);
