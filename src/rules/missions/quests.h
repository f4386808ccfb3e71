// rules/missions/quests.h: the goals that a map sets. A world is won when all but its optional ones
// are met.
#pragma once
#include "sim/commands.h"

typedef enum {
    QUEST_REACH,  // a player comes within `radius`
    QUEST_CLEAR,  // nothing in the open has the tag any more, but the dead
    QUEST_GATHER, // the same for `count` of them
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
    X(S, INT, most, "For clear and gather: the most that there have been", RANGE(0, 1e9), SECRET)
// Its machine is sent `met`; the shipped one then signals `open`.
DECLARE_COMPONENT(Quest, quest, QUEST_FIELDS);

// Whether it is about things with its tag.
static inline bool quest_counts_things(const Quest *quest) {
    return quest->kind != QUEST_REACH && quest->kind != QUEST_TOLD;
}

#define CHECKPOINT_FIELDS(X, S)                                                          \
    X(S, REAL, radius, "How near a player must come, in blocks", RANGE(0.5, 64), SECRET) \
    X(S, COUNT, reached, "The tick at which one last did, or 0", TICK_RANGE, SECRET)
// It resupplies a craft, and the last one reached is where a lost craft comes back. Its machine is
// sent `reach`, and `pass` once another has been.
DECLARE_COMPONENT(Checkpoint, checkpoint, CHECKPOINT_FIELDS);

#define QUEST_NEWS_FIELDS(X, S)                           \
    X(S, TEXT, text, "As in the quest", PLAIN)            \
    X(S, INT, have, "How much of it is done", PLAIN)      \
    X(S, INT, need, "Out of this, or 0", PLAIN)           \
    X(S, INT, stage, "As in the quest", PLAIN)            \
    X(S, BOOL, met, "As in the quest", PLAIN)             \
    X(S, BOOL, optional, "As in the quest", PLAIN)        \
    X(S, BOOL, marked, "There is somewhere to go", PLAIN) \
    X(S, VEC3, mark, "Where", ANYWHERE)
// A player is briefed with one for each quest that has been set.
DECLARE_FIELDS(QuestNews, quest_news, QUEST_NEWS_FIELDS);

#define MILESTONE_FIELDS(X, S)                    \
    X(S, TEXT, text, "What has been done", PLAIN) \
    X(S, BOOL, won, "That was the last", PLAIN)
// Told to the players of a world.
DECLARE_FIELDS(Milestone, milestone, MILESTONE_FIELDS);

// One entity of a world has it once that is won.
extern const FieldTable victory_fields;

// Returns whether that has just won the world.
bool quests_step(Sim *sim);
void quests_brief(const Sim *sim, EntityRef player, Briefing *briefing);
// Where a craft starts: at the last checkpoint, or else where new players do.
Place quests_start_place(Sim *sim);
void quests_meet(Sim *sim, EntityRef quest, EntityRef actor);
// Takes away the blocks of a kind that are beside a thing, and all that are joined to those.
void quests_dissolve(Sim *sim, EntityRef thing, EntityRef actor, Operand block);
