// rules/jobs/hiring.h: giving a job to someone who is already in the world.
#pragma once
#include "rules/jobs/jobs.h"

#define HIRED_FIELDS(X, S) \
    X(S, COUNT, again, "The tick from which they may change job", TICK_RANGE, SECRET)
DECLARE_COMPONENT(Hired, hired, HIRED_FIELDS);

// Whether a player could take that job here. The message is for them.
bool hiring_is_open(const Sim *sim, NameId job, Error *error);
// Changes their job, card, kit and uniform, and has them relieve an NPC; 0 is no job. Returns the
// post that they now hold, whose slot is NULL if there is none.
EntityRef hiring_employ(Sim *sim, EntityRef person, NameId job);
