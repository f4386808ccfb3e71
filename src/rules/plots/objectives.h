// rules/plots/objectives.h: the goals that have been set, and how each stands.
#pragma once
#include "base/random.h"
#include "content/goal.h"
#include "rules/shift/shift.h"
#include "rules/shift/verdict.h"

#define OBJECTIVE_AMOUNT RANGE(0, GOAL_AMOUNT_LIMIT)

#define OBJECTIVE_FIELDS(X, S)                                                           \
    X(S, NAME, goal, "Which", .kind = KIND_GOAL)                                         \
    X(S, INT, amount, "How much meets it", OBJECTIVE_AMOUNT)                             \
    X(S, INT, reached, "How much there was when it was last measured", OBJECTIVE_AMOUNT) \
    X(S, INT, whole, "The most that a percentage has been out of", OBJECTIVE_AMOUNT)     \
    X(S, BOOL, met, "It has been achieved", PLAIN)                                       \
    X(S, ENTITY, victim, "Whom it is against", SECRET)                                   \
    X(S, TEXT, victim_name, "What they were called", SECRET)
// Each is on an entity of its own, which no player is told of.
DECLARE_COMPONENT(Objective, objective, OBJECTIVE_FIELDS);

#define ASSIGN_GOAL_FIELDS(X, S)                 \
    X(S, NAME, goal, "Which", .kind = KIND_GOAL) \
    X(S, INT, amount, "How much meets it, or -1 for its own", RANGE(-1, GOAL_AMOUNT_LIMIT))
DECLARE_COMMAND(AssignGoal, assign_goal, ASSIGN_GOAL_FIELDS);

// Sets those of a side that are always set, and `count` more, no two with the same measure.
// None is set twice.
void objectives_draw(Sim *sim, Random *random, Side side, int32_t count);
// Measures one of them, by turns; or all.
void objectives_measure_one(Sim *sim, uint64_t turn);
void objectives_measure_all(Sim *sim);

Side objective_side(const Sim *sim, const Objective *objective);
// It has no heading.
Verdict objective_verdict(const Sim *sim, const Objective *objective);
// Briefs the traitor's, or else the crew's.
void objectives_brief(const Sim *sim, bool traitors, const char *heading, Briefing *briefing);
