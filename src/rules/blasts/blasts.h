// rules/blasts/blasts.h: explosions.
#pragma once
#include "sim/commands.h"

#define BLAST_RADIUS_RANGE RANGE(0, 64)

#define EXPLOSIVE_FIELDS(X, S)                                                                    \
    X(S, REAL, radius, "Of its blast", BLAST_RADIUS_RANGE)                                        \
    X(S, REAL, set_off_by, "The blast, or the damage of a shot, that sets it off", RANGE(0, 1e6)) \
    X(S, REAL, delay, "Seconds from then, or from the action `detonate`", RANGE(0, 3600))
DECLARE_COMPONENT(Explosive, explosive, EXPLOSIVE_FIELDS);

#define FUSE_FIELDS(X, S) X(S, COUNT, due, "The tick it goes off", TICK_RANGE)
DECLARE_COMPONENT(Fuse, fuse, FUSE_FIELDS);

#define EXPLODE_FIELDS(X, S)                 \
    X(S, INT3, cell, "Its middle", ANYWHERE) \
    X(S, REAL, radius, "In blocks", BLAST_RADIUS_RANGE)
DECLARE_COMMAND(Explode, explode, EXPLODE_FIELDS);

extern const Family blasts_family;

// Lights the fuse of an explosive, if that force is enough.
void blasts_jolt(Sim *sim, EntityRef entity, double force);
