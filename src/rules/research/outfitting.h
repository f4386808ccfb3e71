// rules/research/outfitting.h: furnishes labs on a map that has scientists and no cabinet for their
// reports, as an imported one has.
#pragma once
#include "sim/commands.h"

#define LAB_FITTING_FIELDS(X, S) \
    X(S, NAME, job, "Each room with a post of this job gets one", .kind = KIND_JOB, SECRET)
DECLARE_COMPONENT(LabFitting, lab_fitting, LAB_FITTING_FIELDS);

void outfitting_begin(Sim *sim);
