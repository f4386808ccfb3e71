// rules/plots/traitor.h: the one of the crew who works against it. Nothing about them is on their
// own entity, where even a component with no public field would be seen to be there.
#pragma once
#include "rules/shift/shift.h"

#define TRAITOR_FIELDS(X, S)                                                                     \
    X(S, INT, delay, "Seconds of work before one is chosen", RANGE(0, 1e6), SECRET)              \
    X(S, NAMES, loyal, "Jobs whose holders are never chosen", .kind = KIND_JOB, SECRET)          \
    X(S, REAL, lone_chance, "That a lone player is chosen, and not an NPC", RANGE(0, 1), SECRET) \
    X(S, NAMES, kit, "What they find in their pockets", .kind = KIND_ARCHETYPE, SECRET)          \
    X(S, NAMES, access, "What the card that they wear gains", .kind = KIND_ACCESS, SECRET)       \
    X(S, INT, goals, "How many objectives are drawn for them", RANGE(0, 8), SECRET)              \
    X(S, TEXT, orders, "What they are told", SECRET)                                             \
    X(S, ENTITY, entity, "Who it is, or 0", SECRET)                                              \
    X(S, TEXT, name, "What they were called, and their job", SECRET)                             \
    X(S, BOOL, told, "The player in that body has had the orders", SECRET)                       \
    X(S, INT, sabotaged, "How often they have done the action `sabotage`", RANGE(0, 1e9), SECRET)
DECLARE_COMPONENT(Traitor, traitor, TRAITOR_FIELDS);

#define RECRUIT_FIELDS(X, S) X(S, ENTITY, entity, "Who becomes the traitor", PLAIN)
DECLARE_COMMAND(Recruit, recruit, RECRUIT_FIELDS);

// NULL until the plot has begun.
const Traitor *traitor_in(const Sim *sim);
// Its number is 0 if there is none, and its slot is NULL if they are not in this world.
EntityRef traitor_body(const Sim *sim);

// Once a second.
void traitor_step(Sim *sim, EntityRef plot, Shift shift);
// Until it is `revealed`, it tells nothing to a player whose body is not the traitor's.
void traitor_brief(const Sim *sim, EntityId body, bool revealed, Briefing *briefing);
// The action `sabotage`.
void traitor_sabotage(Sim *sim, EntityRef entity, EntityRef actor);
