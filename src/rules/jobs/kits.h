// rules/jobs/kits.h: what comes with a job.
#pragma once
#include "rules/jobs/jobs.h"

#define ISSUED_FIELDS(X, S) X(S, ENTITY, to, "Whose kit it is part of", SECRET)
DECLARE_COMPONENT(Issued, issued, ISSUED_FIELDS);

// The card and kit of the job that they have. A card that they already wear is written over.
void kits_issue(Sim *sim, EntityRef person);
// Takes back what they still carry of their kit. The card stays.
void kits_take_back(Sim *sim, EntityRef person);
// Removes it and all that is in it, and spills nothing.
void kits_remove_whole(Sim *sim, EntityRef entity);
