// rules/shift/roll.h: what players are told of the round, the jobs and the crew.
#pragma once
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"

#define STANDING_FIELDS(X, S)                                                     \
    X(S, CHOICE, phase, "As in the shift", .choices = phase_names)                \
    X(S, INT, round, "As in the shift", PLAIN)                                    \
    X(S, COUNT, began, "As in the shift", TICK_RANGE)                             \
    X(S, COUNT, ends, "The tick at which this phase is to end, or 0", TICK_RANGE) \
    X(S, COUNT, recallable, "As in the shift", TICK_RANGE)                        \
    X(S, BOOL, events, "As in the shift", PLAIN)                                  \
    X(S, BOOL, here, "The player is in the shift's world", PLAIN)                 \
    X(S, BOOL, applicant, "They have no job or body yet", PLAIN)                  \
    X(S, BOOL, ready, "They are ready", PLAIN)                                    \
    X(S, BOOL, aboard, "They are in the shuttle, or have escaped in it", PLAIN)   \
    X(S, NAME, job, "Theirs, or none", .kind = KIND_JOB)
// Each player is briefed with one, if the save has a shift.
DECLARE_FIELDS(Standing, standing, STANDING_FIELDS);

#define CALL_ROLL_FIELDS(X, S) X(S, ENTITY, entity, "Who is told", PLAIN)
// It changes nothing. They are told a roll, and then each opening and each shipmate.
DECLARE_COMMAND(CallRoll, call_roll, CALL_ROLL_FIELDS);

#define ROLL_FIELDS(X, S)                                      \
    X(S, INT, present, "The players who are connected", PLAIN) \
    X(S, INT, ready, "How many of those are ready", PLAIN)
DECLARE_FIELDS(Roll, roll, ROLL_FIELDS);

#define OPENING_FIELDS(X, S)                               \
    X(S, NAME, job, "One of the crew's", .kind = KIND_JOB) \
    X(S, INT, posts, "How many it has", PLAIN)             \
    X(S, INT, open, "How many of those no player holds", PLAIN)
DECLARE_FIELDS(JobOpening, job_opening, OPENING_FIELDS);

// Until its summary, a round tells nobody who has died.
typedef enum {
    FATE_ON_DUTY,
    FATE_WAITING,
    FATE_READY,
    FATE_ESCAPED,
    FATE_LEFT_BEHIND,
    FATE_OFF_STATION,
    FATE_DEAD,
    FATE_COUNT
} Fate;

#define SHIPMATE_FIELDS(X, S)                            \
    X(S, ENTITY, entity, "Their body", PLAIN)            \
    X(S, TEXT, name, "What they are called", PLAIN)      \
    X(S, NAME, job, "Theirs, or none", .kind = KIND_JOB) \
    X(S, BOOL, player, "They are no NPC", PLAIN)         \
    X(S, CHOICE, fate, "A Fate", .choices = fate_names)
DECLARE_FIELDS(Shipmate, shipmate, SHIPMATE_FIELDS);

#define HEADCOUNT_FIELDS(X, S)                                 \
    X(S, INT, escaped, "How many of the crew got away", PLAIN) \
    X(S, INT, left, "How many are alive, and did not", PLAIN)  \
    X(S, INT, dead, "How many died or vanished", PLAIN)        \
    X(S, COUNT, ticks, "How long the round lasted", TICK_RANGE)
// The shift's entity has one in the summary.
DECLARE_COMPONENT(Headcount, headcount, HEADCOUNT_FIELDS);

// Puts each opening, and then each shipmate in all of the save's worlds.
void roll_put(const Sim *station, Briefing *briefing);
// As the summary begins.
void roll_count_heads(Sim *station);
void roll_brief(const Sim *sim, EntityRef player, Briefing *briefing);
