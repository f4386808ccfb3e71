// rules/research/lab.h: benches, where samples become reports; cabinets, where those are archived;
// and desks, where they are processed.
#pragma once
#include "sim/commands.h"

#define LAB_BENCH_FIELDS(X, S)                                                                   \
    X(S, NAME, experiment, "What is waiting to be written up, or none", .kind = KIND_EXPERIMENT) \
    X(S, NAME, report, "The item that it is written on", .kind = KIND_ARCHETYPE)
DECLARE_COMPONENT(LabBench, lab_bench, LAB_BENCH_FIELDS);

#define REPORT_FIELDS(X, S)                                                    \
    X(S, NAME, experiment, "What it is about", .kind = KIND_EXPERIMENT)        \
    X(S, BOOL, archived, "It has been in a cabinet", SECRET)                   \
    X(S, INT, seconds, "Of work that has gone into it", RANGE(0, 1e7), SECRET) \
    X(S, AMOUNTS, yielded, "Its points so far", .kind = KIND_SCIENCE, RANGE(0, 1e7), SECRET)
// Once it has yielded all that it can, it is removed, to make room.
DECLARE_COMPONENT(Report, report, REPORT_FIELDS);

#define LAB_CABINET_FIELDS(X, S)                                                         \
    X(S, INT, fresh, "Its reports that have yet to yield their maximum", RANGE(0, 1000)) \
    X(S, INT, old, "Those that have only trace points left", RANGE(0, 1000))             \
    X(S, BOOL, full, "It has room for no more", PLAIN)
// It needs a container.
DECLARE_COMPONENT(LabCabinet, lab_cabinet, LAB_CABINET_FIELDS);

#define LAB_DESK_FIELDS(X, S)                                                                 \
    X(S, NAME, event, "The work of this event's rule processes reports", .kind = KIND_EVENT)  \
    X(S, INT, pace, "The seconds of processing that each second of that does", RANGE(1, 100)) \
    X(S, REAL, reach, "How far away a cabinet may be, where there is no area", RANGE(0, 64))
DECLARE_COMPONENT(LabDesk, lab_desk, LAB_DESK_FIELDS);

// The rest is for this folder only.
extern const ConditionType lab_conditions[];
extern const ActionType lab_actions[];
void lab_step(Sim *sim);
