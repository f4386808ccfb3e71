// rules/ghosts/haunting.h: a ghost finds the crew, goes to them and follows them.
#pragma once
#include "sim/commands.h"

#define HAUNT_FIELDS(X, S)                                                                   \
    X(S, ENTITY, entity, "A ghost", PLAIN)                                                   \
    X(S, ENTITY, target, "One of the crew or its own body, in any world; 0 stops following", \
      PLAIN)                                                                                 \
    X(S, BOOL, follow, "It stays with them", PLAIN)
DECLARE_COMMAND(Haunt, haunt, HAUNT_FIELDS);

#define ROLL_CALL_FIELDS(X, S) X(S, ENTITY, entity, "A ghost", PLAIN)
// It is told of each of the living crew, in every world. More than one call a second is ignored.
DECLARE_COMMAND(RollCall, roll_call, ROLL_CALL_FIELDS);

#define MORTAL_FIELDS(X, S)                                                                  \
    X(S, ENTITY, entity, "Who; 0 comes first, and says that the list follows afresh", PLAIN) \
    X(S, TEXT, name, "What they are called", PLAIN)                                          \
    X(S, NAME, job, "What they do, or none", .kind = KIND_JOB)                               \
    X(S, BOOL, vacant, "A ghost may take them over", PLAIN)                                  \
    X(S, BOOL, played, "They are a player", PLAIN)
DECLARE_FIELDS(Mortal, mortal, MORTAL_FIELDS);

// Where a ghost that faces `yaw` hovers to watch whoever stands at `foot`.
Vec3 haunting_spot(const Sim *sim, Vec3 foot, double yaw);
void haunting_step(Sim *sim);
