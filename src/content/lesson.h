// content/lesson.h: one step of the tutorial.
#pragma once
#include "content/content.h"

typedef enum {
    UNTIL_REACH,  // is near it
    UNTIL_ENTER,  // is in its room, and near it
    UNTIL_PRESS,  // presses the key for `action`
    UNTIL_SPEAK,  // says something aloud
    UNTIL_RADIO,  // says something on a channel
    UNTIL_CARRY,  // has something with the tag
    UNTIL_WEAR,   // wears all that it lends that is a garment for the head or the body
    UNTIL_LEAVE,  // is near it, and no longer has something with the tag
    UNTIL_CHANGE, // it has the tag
    UNTIL_SHED,   // no longer has the tag themselves
    UNTIL_EAT,
    UNTIL_TRAVEL, // is in another world
} Until;

#define LESSON_FIELDS(X, S)                                                                      \
    X(S, TEXT, title, "What players are shown", PLAIN)                                           \
    X(S, TEXT, text, "What to do; {use} stands for the player's key for that action", PLAIN)     \
    X(S, INT, rank, "The lowest comes first", RANGE(0, 1e6))                                     \
    X(S, NAME, at, "A tag of what is marked: the nearest. A world with none skips the lesson",   \
      .kind = KIND_TAG)                                                                          \
    X(S, REAL, range, "What counts as near it, in blocks", RANGE(0.5, 64))                       \
    X(S, CHOICE, until, "What the pupil must do", .choices = until_names)                        \
    X(S, NAME, tag, "For carry, leave, change and shed", .kind = KIND_TAG)                       \
    X(S, TEXT, action, "For press: its name in the settings", PLAIN)                             \
    X(S, NAME, needs, "A tag that they must carry, or it must have; else they go a lesson back", \
      .kind = KIND_TAG)                                                                          \
    X(S, NAMES, lends, "Items that they have for as long as lessons list them",                  \
      .kind = KIND_ARCHETYPE)                                                                    \
    X(S, NAME, sends, "An event that it is sent, over and over, while they are in its room",     \
      .kind = KIND_EVENT)                                                                        \
    X(S, REAL, wound, "The brute damage that they take as it begins", RANGE(0, 50))              \
    X(S, REAL, hunger, "How hungry they are at least as it begins", RANGE(0, 90))
DECLARE_FIELDS(Lesson, lesson, LESSON_FIELDS);

bool lesson_check(const Content *content, NameId id, Error *error);
// The one after that, or the first after 0; or 0 at the end.
NameId lesson_after(const Content *content, NameId id);
// The same backwards.
NameId lesson_before(const Content *content, NameId id);
// From 1.
int32_t lesson_number(const Content *content, NameId id);
