// rules/learning/learning.h: the tutorial. Each player goes through the lessons by themselves.
#pragma once
#include "sim/commands.h"

#define PUPIL_FIELDS(X, S)                                                                     \
    X(S, TEXT, key, "The player's", SECRET)                                                    \
    X(S, NAME, lesson, "Where they are, or none once it is over", .kind = KIND_LESSON, SECRET) \
    X(S, COUNT, since, "The tick at which that began", TICK_RANGE, SECRET)                     \
    X(S, ENTITY, target, "What it marks", SECRET)                                              \
    X(S, INT3, start, "The cell that they were last in", ANYWHERE, SECRET)                     \
    X(S, COUNTS, trail, "The faces through which the way leads from there", SECRET)            \
    X(S, BOOL, done, "They have pressed or said what it asks for", SECRET)                     \
    X(S, REAL, hunger, "Theirs, when it was last looked at", RANGE(0, 100), SECRET)            \
    X(S, BOOL, graduated, "They came to the end of the last lesson", SECRET)
// It is on a note in the world where they began, and so outlasts their body.
DECLARE_COMPONENT(Pupil, pupil, PUPIL_FIELDS);

typedef enum { STUDY_BEGIN, STUDY_SKIP, STUDY_STOP, STUDY_PRESSED } StudyKind;
extern const char *const study_names[];

#define STUDY_FIELDS(X, S)                                                                       \
    X(S, ENTITY, entity, "A player's body", PLAIN)                                               \
    X(S, CHOICE, what, "begin, skip a lesson, stop, or pressed: the key that a lesson asks for", \
      .choices = study_names)
DECLARE_COMMAND(Study, study, STUDY_FIELDS);

#define COACHING_FIELDS(X, S)                                                      \
    X(S, NAME, lesson, "What they are to do, or none", .kind = KIND_LESSON)        \
    X(S, NAME, marked, "What to go to, or none", .kind = KIND_ARCHETYPE)           \
    X(S, VEC3, mark, "Where that is", ANYWHERE)                                    \
    X(S, INT3, start, "Where the way to it starts", ANYWHERE)                      \
    X(S, COUNTS, trail, "The faces through which that leads", PLAIN)               \
    X(S, BOOL, offered, "This world has drills, and they have never begun", PLAIN) \
    X(S, BOOL, graduated, "They have just come to the end", PLAIN)
// A player is briefed with one if it has anything to say.
DECLARE_FIELDS(Coaching, coaching, COACHING_FIELDS);

extern const Family learning_family;

Coaching learning_coaching(const Sim *sim, EntityRef player);
// Someone has said something.
void learning_hear(Sim *sim, EntityRef speaker, bool by_radio);
