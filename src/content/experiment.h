// content/experiment.h: what can be learnt from a sample.
#pragma once
#include "content/content.h"

#define EXPERIMENT_FIELDS(X, S) X(S, TEXT, title, "What players are shown", PLAIN)
DECLARE_FIELDS(Experiment, experiment, EXPERIMENT_FIELDS);

bool experiment_check(const Content *content, NameId id, Error *error);
