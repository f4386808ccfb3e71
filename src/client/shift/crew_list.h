// client/shift/crew_list.h: the jobs and the crew, as the server last called their roll.
#pragma once
#include "client/modules.h"
#include "rules/shift/roll.h"

typedef struct {
    JobOpening opening;
    int32_t rank;
} ListedJob;

typedef struct {
    Shipmate mate;
    int32_t rank;
} ListedMate;

// All zeros is ready for use.
typedef struct {
    Roll roll;
    VEC(ListedJob) jobs; // both in the order of the jobs' ranks
    VEC(ListedMate) mates;
    bool sorted;
    double until_asked;
    size_t scrolled;
} CrewList;

void crew_list_free(CrewList *list);
void crew_list_hear(CrewList *list, const Content *content, const FieldTable *type,
                    const void *details);
// For each frame in which it is wanted. It asks the server again every so many seconds.
void crew_list_refresh(CrewList *list, const Playhouse *house, double seconds);
void crew_list_run(CrewList *list, const Playhouse *house, Rect room);
