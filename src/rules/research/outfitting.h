// rules/research/outfitting.h: furnishes labs on a map that has scientists and no cabinet for their
// reports, as an imported one has.
#pragma once
#include "sim/commands.h"

#define LAB_PLAN_FIELDS(X, S)                                                                   \
    X(S, NAME, job, "Each room with a post of this job is furnished", .kind = KIND_JOB, SECRET) \
    X(S, NAMES, fittings, "With these in turn, until one does not fit", .kind = KIND_ARCHETYPE, \
      SECRET)
// An archetype with this need not be placed.
DECLARE_COMPONENT(LabPlan, lab_plan, LAB_PLAN_FIELDS);

void outfitting_begin(Sim *sim);
