// rules/crew/crew.h: the NPCs who do the jobs that no player takes. Each takes up the most urgent
// duty that it can, and does it by the commands that a player would send.
#pragma once
#include "content/duty.h"
#include "sim/commands.h"

#define WORKER_FIELDS(X, S)                                                               \
    X(S, TEXT, doing, "Shown to whoever looks at them", PLAIN)                            \
    X(S, NAME, duty, "What they are doing, or none", .kind = KIND_DUTY, SECRET)           \
    X(S, ENTITY, target, "Where, or to whom", SECRET)                                     \
    X(S, ENTITY, aside, "Something else that it is about, such as a cell", SECRET)        \
    X(S, VEC3, spot, "Where they mean to stand", ANYWHERE, SECRET)                        \
    X(S, INT, stage, "How far the duty has come", RANGE(0, 100), SECRET)                  \
    X(S, COUNT, until, "The tick at which that stage ends", TICK_RANGE, SECRET)           \
    X(S, COUNT, began, "The tick at which the duty began", TICK_RANGE, SECRET)            \
    X(S, BOOL, hiding, "They are taking cover", SECRET)                                   \
    X(S, INT, setbacks, "How often it has gone wrong", RANGE(0, 100), SECRET)             \
    X(S, VEC3, home, "Where they idle; at first, where they were made", ANYWHERE, SECRET) \
    X(S, NAMES, resting, "Duties that they leave for now", .kind = KIND_DUTY, SECRET)     \
    X(S, COUNTS, rested, "The tick until which they leave each", TICK_RANGE, SECRET)
// It thinks while it has no `player`.
DECLARE_COMPONENT(Worker, worker, WORKER_FIELDS);

#define ROUTE_FIELDS(X, S)                                                                    \
    X(S, INT3, origin, "The cell that it began in", ANYWHERE, SECRET)                         \
    X(S, COUNTS, corners, "Those still to come, packed from that, the next one last", SECRET) \
    X(S, VEC3, behind, "The last corner, or where it began", ANYWHERE, SECRET)                \
    X(S, VEC3, goal, "What it was planned to reach", ANYWHERE, SECRET)                        \
    X(S, BOOL, hurry, "They run", SECRET)                                                     \
    X(S, BOOL, brave, "They go on into bad air", SECRET)                                      \
    X(S, REAL, nearest, "How near they have come to the next corner", RANGE(0, 1e9), SECRET)  \
    X(S, INT, stalled, "Ticks since they came nearer", RANGE(0, 1000), SECRET)                \
    X(S, ENTITY, door, "One to shut behind them", SECRET)                                     \
    X(S, BOOL, blocked, "It cannot be followed", SECRET)
// A worker has one while it walks.
DECLARE_COMPONENT(Route, route, ROUTE_FIELDS);

extern const Family crew_family;

// Whether any duty with that deed names their job.
bool crew_has_deed(const Sim *sim, EntityRef person, Deed deed);
