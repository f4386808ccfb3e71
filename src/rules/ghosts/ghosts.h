// rules/ghosts/ghosts.h: the dead, who watch. A moment after a player dies they leave their body,
// which stays where it fell, for an entity of the archetype `ghost`.
#pragma once
#include "sim/commands.h"

#define GHOST_FIELDS(X, S)                                        \
    X(S, ENTITY, body, "The one that it left, or 0", PLAIN)       \
    X(S, ENTITY, follows, "Whom it goes along with, or 0", PLAIN) \
    X(S, COUNT, listed, "The first tick at which it may list the crew again", TICK_RANGE, SECRET)
DECLARE_COMPONENT(Ghost, ghost, GHOST_FIELDS);

#define RISING_FIELDS(X, S) X(S, COUNT, tick, "When its player leaves it", TICK_RANGE, SECRET)
// The body of a player who has just died has one.
DECLARE_COMPONENT(Rising, rising, RISING_FIELDS);

#define RISE_FIELDS(X, S) X(S, ENTITY, entity, "A dead player's body", PLAIN)
// They become a ghost without waiting. Its result is the ghost.
DECLARE_COMMAND(Rise, rise, RISE_FIELDS);

#define POSSESS_FIELDS(X, S)               \
    X(S, ENTITY, entity, "A ghost", PLAIN) \
    X(S, ENTITY, body, "An NPC in any world, or its own body if that lives again", PLAIN)
// The ghost is no more, and its player has that body.
DECLARE_COMMAND(Possess, possess, POSSESS_FIELDS);

#define AFTERLIFE_FIELDS(X, S)                                              \
    X(S, ENTITY, body, "The player's own, if it is still somewhere", PLAIN) \
    X(S, BOOL, revived, "It lives, and they may return to it", PLAIN)       \
    X(S, BOOL, may_restart, "No round forbids them to start again", PLAIN)
// A dead player is briefed with one.
DECLARE_FIELDS(Afterlife, afterlife, AFTERLIFE_FIELDS);

extern const Family ghosts_family;

// Whether it is a ghost or a dead body.
bool ghosts_count_as_dead(const Sim *sim, EntityRef entity);
// Moves a body's player into a new entity of that archetype, with their name and where they are.
// Its slot is NULL if there is no such archetype.
EntityRef ghosts_emerge(Sim *sim, EntityRef body, const char *archetype);
// Whether a ghost may take it over: it is a living NPC that is nobody's and not hostile.
bool ghosts_may_take(const Sim *sim, EntityRef body);
// Takes a ghost to a place in any world of the save. References to it must be looked up again.
void ghosts_send(Sim *sim, EntityRef ghost, Sim *there, Place place);
// Ends a ghost, and gives its player a body in any world. It checks nothing.
void ghosts_enter(Sim *sim, EntityRef ghost, Sim *there, EntityRef body);
