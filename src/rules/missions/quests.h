// rules/missions/quests.h: the goals that a map sets. A world is won when all but its optional ones
// are met.
#pragma once
#include "sim/commands.h"

typedef enum {
    QUEST_REACH,  // a player comes within `radius`
    QUEST_CLEAR,  // nothing in the open has the tag any more, but the dead
    QUEST_GATHER, // the players and their craft hold `count` with the tag
    QUEST_BRING,  // `count` with the tag are within `radius`
    QUEST_TOLD,   // its machine is sent `meet`, by its wiring
} QuestKind;

#define QUEST_FIELDS(X, S)                                                               \
    X(S, TEXT, text, "What players are told to do", PLAIN)                               \
    X(S, CHOICE, kind, "What meets it", .choices = quest_names)                          \
    X(S, NAME, tag, "For clear, gather and bring", .kind = KIND_TAG)                     \
    X(S, INT, count, "For gather and bring", RANGE(1, 1000))                             \
    X(S, REAL, radius, "For reach and bring, in blocks", RANGE(0.5, 64))                 \
    X(S, INT, stage, "It is set once all those of lower stages are met", RANGE(0, 1000)) \
    X(S, BOOL, optional, "Nothing waits for it", PLAIN)                                  \
    X(S, BOOL, marked, "Players are shown where the nearest part of it is", PLAIN)       \
    X(S, BOOL, met, "It has been, and stays so", SECRET)                                 \
    X(S, INT, most, "For clear: the most that there have been", RANGE(0, 1e9), SECRET)
// Its machine is sent `met`; the shipped one then signals `open`.
DECLARE_COMPONENT(Quest, quest, QUEST_FIELDS);
