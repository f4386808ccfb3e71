// rules/hunters/broods.h: what a creature summons, and the segments of one that is long.
#pragma once
#include "sim/sim.h"

#define BROOD_FIELDS(X, S)                                                                     \
    X(S, INT, limit, "The most of one archetype that it has at a time", RANGE(1, 64), SECRET)  \
    X(S, REAL, ring, "How far from its middle they appear, where there is room", RANGE(0, 32), \
      SECRET)
DECLARE_COMPONENT(Brood, brood, BROOD_FIELDS);

#define MINION_FIELDS(X, S)                         \
    X(S, ENTITY, master, "Who summoned it", SECRET) \
    X(S, BOOL, dismissed, "It is about to go", SECRET)
// When it is dismissed, or its master is gone, it is sent `dismiss`. With no such rule it is
// removed.
DECLARE_COMPONENT(Minion, minion, MINION_FIELDS);

#define SEGMENT_FIELDS(X, S)                                                                   \
    X(S, REAL, gap, "From its middle to that of the one ahead", RANGE(0.1, 16), SECRET)        \
    X(S, REAL, passes, "The share of its damage that its master takes instead", RANGE(0, 100), \
      SECRET)                                                                                  \
    X(S, ENTITY, ahead, "What it trails behind", SECRET)
// A minion that trails behind its master, or behind the segment that was summoned before it.
DECLARE_COMPONENT(Segment, segment, SEGMENT_FIELDS);

// The condition `leads` and the actions `summon` and `dismiss`.
bool broods_leads(const Sim *sim, EntityRef master, EntityRef actor, Operand operand);
void broods_summon(Sim *sim, EntityRef master, EntityRef actor, Operand operand);
void broods_dismiss(Sim *sim, EntityRef master, EntityRef actor, Operand operand);
void broods_step(Sim *sim);
