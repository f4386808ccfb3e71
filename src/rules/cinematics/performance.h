// rules/cinematics/performance.h: what a cinematic does to the world, for this folder only.
#pragma once
#include "rules/cinematics/cinematics.h"

#define PERFORMANCE_FIELDS(X, S)                                                        \
    X(S, NAME, cinematic, "Which", .kind = KIND_CINEMATIC, SECRET)                      \
    X(S, ENTITY, source, "What started it", SECRET)                                     \
    X(S, ENTITY, actor, "Who set it off", SECRET)                                       \
    X(S, BOOL, staged, "Its marks have been chalked", SECRET)                           \
    X(S, INT, reached, "The furthest tick that anyone has seen", RANGE(0, 1e9), SECRET) \
    X(S, INT, done, "How many beats have had their effects", RANGE(0, 1e9), SECRET)     \
    X(S, BOOL, over, "It has done all that it does", SECRET)                            \
    X(S, INT, seats, "How many have yet to see it out", RANGE(0, 1e9), SECRET)
DECLARE_COMPONENT(Performance, performance, PERFORMANCE_FIELDS);

#define TICKET_FIELDS(X, S)                             \
    X(S, ENTITY, performance, "What it is for", SECRET) \
    X(S, ENTITY, watcher, "Whose it is", SECRET)        \
    X(S, INT, seen, "Ticks of it so far", RANGE(0, 1e9), SECRET)
// A seat is a note with one of these.
DECLARE_COMPONENT(Ticket, ticket, TICKET_FIELDS);

#define SPECTATOR_FIELDS(X, S) X(S, ENTITY, seat, "The one whose clock runs; the rest wait", SECRET)
DECLARE_COMPONENT(Spectator, spectator, SPECTATOR_FIELDS);

// A note where the source is, which stands for that if it goes. Its slot may be NULL.
EntityRef performance_make(Sim *sim, NameId cinematic, EntityRef source, EntityRef actor);
// Finds where everything is, unless that has been done.
void performance_stage(Sim *sim, EntityRef note);
// Moves the real actors and does the effects, as far as anyone has seen; or to the end.
void performance_catch_up(Sim *sim, EntityRef note, bool to_the_end);
void performance_remove(Sim *sim, EntityId note);
void performance_brief(const Sim *sim, EntityRef note, EntityRef watcher, Briefing *briefing);
