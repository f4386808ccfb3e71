// content/goal.h: something for the crew, or a traitor, to achieve: a measure and how much of it.
#pragma once
#include "content/content.h"

// The crew's are drawn for a round, and the standing ones are all set in the persistent mode.
typedef enum { SIDE_CREW, SIDE_STANDING, SIDE_TRAITOR } Side;

typedef enum {
    MEASURE_RESEARCH, // points earned, of all kinds
    MEASURE_CREDITS,  // that cargo has earned
    MEASURE_TAGGED,   // things with `tag` that are not dead, cuffed or jailed; a stack counts whole
    MEASURE_DELIVERED, // the same, in or within `range` of something with the tag `to`
    MEASURE_ALIVE,     // percent of the crew
    MEASURE_ESCAPED,   // the same
    MEASURE_AIR,       // percent of the rooms with a power controller that have good air
    MEASURE_POWER,     // the same, that have all their circuits live
    // The rest are about the traitor.
    MEASURE_STOLEN,    // things with `tag` that they carry
    MEASURE_KILLED,    // 1 while their victim is dead
    MEASURE_SABOTAGED, // times that they have done the action `sabotage`
    MEASURE_FLED,      // 1 if they have escaped, alive and free
    MEASURE_COUNT
} Measure;

#define GOAL_AMOUNT_LIMIT 1000000000

#define GOAL_FIELDS(X, S)                                                                     \
    X(S, TEXT, title, "What players are shown; {amount} and {victim} are filled in", PLAIN)   \
    X(S, CHOICE, side, "Whose it is", .choices = side_names)                                  \
    X(S, INT, weight, "How often it is drawn, beside the others", RANGE(0, 10000))            \
    X(S, BOOL, always, "It is set besides those that are drawn", PLAIN)                       \
    X(S, NAME, needs, "It is set only where something has this tag", .kind = KIND_TAG)        \
    X(S, BOOL, players_only, "A traitor who is an NPC is not given it", PLAIN)                \
    X(S, CHOICE, measure, "What is counted", .choices = measure_names)                        \
    X(S, NAME, tag, "For tagged, delivered and stolen: of what is counted", .kind = KIND_TAG) \
    X(S, NAME, to, "For delivered: a tag of where it must be", .kind = KIND_TAG)              \
    X(S, REAL, range, "For delivered: how near, in blocks", RANGE(0, 64))                     \
    X(S, INT, amount, "How much meets it", RANGE(0, GOAL_AMOUNT_LIMIT))                       \
    X(S, BOOL, at_most, "It is met by no more than that, and not by at least that", PLAIN)    \
    X(S, BOOL, lasting, "Once met it stays so, and the crew's is announced", PLAIN)           \
    X(S, REAL, grows, "Once met, it is set again at this many times the amount", RANGE(1, 100))
DECLARE_FIELDS(Goal, goal, GOAL_FIELDS);

bool goal_check(const Content *content, NameId id, Error *error);
