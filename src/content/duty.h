// content/duty.h: something that a crew NPC does. It takes up the most urgent one that it can.
#pragma once
#include "content/content.h"

typedef enum {
    DEED_ACT,    // does the rule for `event`
    DEED_TAKE,   // picks it up
    DEED_VISIT,  // stands beside it; with no `at`, somewhere near its post, or with `any`, anywhere
    DEED_EAT,    // eats or drinks what it carries
    DEED_REPAIR, // mends a breach or a cable
    DEED_ARREST, // warns, stuns, cuffs and jails a suspect
    DEED_FIGHT,  // attacks it
    DEED_FLEE,   // gets away from bad air, or from an attacker
    DEED_SEARCH, // goes to where it heard a fight
} Deed;

typedef enum { NEED_NONE, NEED_FOOD, NEED_DRINK, NEED_AIR, NEED_SAFETY, NEED_CARE } Need;

#define DUTY_FIELDS(X, S)                                                                          \
    X(S, TEXT, title, "Shown to whoever looks at them", PLAIN)                                     \
    X(S, TEXT, says, "What they say as they begin; for an arrest, the warning", PLAIN)             \
    X(S, NAMES, jobs, "Whose duty it is; none is the whole crew's", .kind = KIND_JOB)              \
    X(S, INT, priority, "From 50 up, it breaks off a lower one", RANGE(0, 100))                    \
    X(S, CHOICE, deed, "What they do there", .choices = deed_names)                                \
    X(S, NAME, at, "A tag of where they go: the nearest that will do", .kind = KIND_TAG)           \
    X(S, NAME, event, "For act: its rule must be on offer, and they must carry its tool",          \
      .kind = KIND_EVENT)                                                                          \
    X(S, NAME, carrying, "Only while they carry something with this tag", .kind = KIND_TAG)        \
    X(S, NAME, lacking, "Only while they carry fewer than `enough` with this tag",                 \
      .kind = KIND_TAG)                                                                            \
    X(S, INT, enough, "As that says", RANGE(1, 1000))                                              \
    X(S, CHOICE, need, "Only while they are hungry, thirsty, in bad air, under attack or wounded", \
      .choices = need_names)                                                                       \
    X(S, REAL, range, "How far away it may be, in blocks", RANGE(1, 4096))                         \
    X(S, BOOL, any, "They choose at random, and not the nearest", PLAIN)                           \
    X(S, BOOL, shared, "Several may go to the same one at once", PLAIN)                            \
    X(S, BOOL, brave, "With no other way there, they go through bad air", PLAIN)                   \
    X(S, BOOL, hurry, "They run", PLAIN)                                                           \
    X(S, REAL, stay, "Seconds for which they then stay there", RANGE(0, 3600))                     \
    X(S, REAL, rest, "The least seconds after that before they do it again", RANGE(0, 36000))
DECLARE_FIELDS(Duty, duty, DUTY_FIELDS);

bool duty_check(const Content *content, NameId id, Error *error);
