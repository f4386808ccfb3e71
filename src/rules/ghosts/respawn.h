// rules/ghosts/respawn.h: a dead player starts again.
#pragma once
#include "sim/commands.h"

#define RESPAWN_FIELDS(X, S) X(S, ENTITY, entity, "A dead player's body, or their ghost", PLAIN)
// Leaves a corpse and all that they carried, and starts the same entity afresh at a spawn point.
// The corpse is a waypoint until it is emptied. A ghost with no corpse starts afresh itself. It is
// refused during a round.
DECLARE_COMMAND(Respawn, respawn, RESPAWN_FIELDS);

// Takes the waypoint off corpses that have been emptied.
void respawn_step(Sim *sim);
