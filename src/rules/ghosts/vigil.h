// rules/ghosts/vigil.h: a server's staff watch unseen, as an entity of the archetype `watcher`. It
// flies, hears and follows as a ghost does. Their body waits as if they had logged off.
#pragma once
#include "sim/commands.h"

#define VIGIL_FIELDS(X, S) X(S, ENTITY, body, "What its player was, and goes back to", SECRET)
DECLARE_COMPONENT(Vigil, vigil, VIGIL_FIELDS);

// One of the bodiless that only its own player is sent.
extern const FieldTable unseen_fields;

#define KEEP_VIGIL_FIELDS(X, S)                                                                \
    X(S, ENTITY, entity, "A player", PLAIN)                                                    \
    X(S, ENTITY, target, "Whom to go to, in any world, and follow if they are a person; or 0", \
      PLAIN)
// Its result is the watcher, which they may have been already.
DECLARE_COMMAND(KeepVigil, keep_vigil, KEEP_VIGIL_FIELDS);

#define END_VIGIL_FIELDS(X, S) X(S, ENTITY, entity, "A watcher", PLAIN)
// Its result is the body. If that is gone, they start again.
DECLARE_COMMAND(EndVigil, end_vigil, END_VIGIL_FIELDS);

// What others take a player to be: a watcher's body, or else the player's own entity.
EntityId vigil_cover(const Sim *sim, EntityRef player);
