// rules/shift/lobby.h: players who wait for a job, the characters that they make, and how they get
// one: when a round starts, late, or at any time in the persistent mode.
#pragma once
#include "rules/shift/shift.h"

enum { PREFERENCE_LIMIT = 3 };

#define APPLICANT_FIELDS(X, S) \
    X(S, NAMES, jobs, "Those that they want, the best first", .kind = KIND_JOB, SECRET)
// The body in which a player waits has one.
DECLARE_COMPONENT(Applicant, applicant, APPLICANT_FIELDS);

// The player wants the round to start, or the summary to end.
extern const FieldTable eager_fields;

#define CHARACTER_FIELDS(X, S)                                      \
    X(S, ENTITY, entity, "Whose it is", PLAIN)                      \
    X(S, SLICE, name, "Empty keeps the name that they have", PLAIN) \
    X(S, INT, skin, "As in looks", PLAIN)                           \
    X(S, INT, hair, "As in looks", PLAIN)                           \
    X(S, INT, hair_color, "As in looks", PLAIN)                     \
    X(S, NAMES, jobs, "Those that they want, the best first", .kind = KIND_JOB)
// It is refused once they are in a round.
DECLARE_COMMAND(Character, character, CHARACTER_FIELDS);

#define READY_FIELDS(X, S) \
    X(S, ENTITY, entity, "The player", PLAIN) X(S, BOOL, on, "Whether they are", PLAIN)
DECLARE_COMMAND(Ready, ready, READY_FIELDS);

#define TAKE_JOB_FIELDS(X, S)          \
    X(S, ENTITY, entity, "Who", PLAIN) \
    X(S, NAME, job, "Which; none gives up the one that they have", .kind = KIND_JOB)
// For an applicant it is joining late, and its result is their new body.
DECLARE_COMMAND(TakeJob, take_job, TAKE_JOB_FIELDS);

// Of the players who are connected, in all worlds.
typedef struct {
    int32_t present, ready;
} Readiness;
Readiness lobby_readiness(const Sim *sim);
void lobby_forget_who_is_ready(Sim *sim);
// Gives each applicant who is ready a job and a body.
void lobby_send_in(Sim *sim);
// Whether one who is dead in that world may start again now.
bool lobby_allows_restart(const Sim *any);
// As players_start_again. They keep their looks; and their job too, on a persistent station. In a
// round they become an applicant.
void lobby_start_again(Sim *sim, EntityRef player);
// Brings the connected players of the last round's worlds into this one's lobby, with the same
// numbers and names.
void lobby_carry_over(Sim *sim, const Sim *before);
