// rules/research/knowledge.h: where knowledge is kept, for this folder only. Each world keeps what
// was done in it, so that no command or tick writes to another, and the save's is their sum.
#pragma once
#include "rules/research/research.h"

#define FINDINGS_FIELDS(X, S)                                                        \
    X(S, AMOUNTS, earned, "Points so far, by science", POINTS_UP_TO(1e15), SECRET)   \
    X(S, AMOUNTS, spent, "Those that have bought techs", POINTS_UP_TO(1e15), SECRET) \
    X(S, INT, reports, "How many have been archived", RANGE(0, 1e8), SECRET)
DECLARE_COMPONENT(Findings, findings, FINDINGS_FIELDS);

#define DISCOVERY_FIELDS(X, S) X(S, NAME, tech, "What is unlocked", .kind = KIND_TECH, SECRET)
DECLARE_COMPONENT(Discovery, discovery, DISCOVERY_FIELDS);

// Adds to this world's.
void knowledge_record(Sim *sim, const Findings *more);
