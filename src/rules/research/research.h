// rules/research/research.h: research points, and the tech tree that they buy. It all belongs to
// the save, so any of its worlds gives the same answers.
#pragma once
#include "content/tech.h"
#include "sim/commands.h"

#define KNOWLEDGE_FIELDS(X, S)                                                 \
    X(S, AMOUNTS, earned, "Points so far, by science", .kind = KIND_SCIENCE)   \
    X(S, AMOUNTS, spent, "Those that have bought techs", .kind = KIND_SCIENCE) \
    X(S, INT, reports, "How many have been archived", PLAIN)                   \
    X(S, INT, unlocked, "How many techs are", PLAIN)                           \
    X(S, COUNTS, techs, "A bit for each of those, by its number", PLAIN)
// Every player is briefed with it.
DECLARE_FIELDS(Knowledge, knowledge, KNOWLEDGE_FIELDS);

#define UNLOCK_FIELDS(X, S)                                                 \
    X(S, ENTITY, entity, "Who does it", PLAIN)                              \
    X(S, ENTITY, console, "The research console that they stand at", PLAIN) \
    X(S, NAME, tech, "What they buy", .kind = KIND_TECH)
// A refusal's message is for the player.
DECLARE_COMMAND(Unlock, unlock, UNLOCK_FIELDS);

#define GRANT_FIELDS(X, S)                                     \
    X(S, NAME, science, "Of which kind", .kind = KIND_SCIENCE) \
    X(S, INT, points, "How many", RANGE(1, 1e6))
// Adds points, as if they had been earned.
DECLARE_COMMAND(Grant, grant, GRANT_FIELDS);

#define DISCOVER_FIELDS(X, S) X(S, NAME, tech, "Which", .kind = KIND_TECH)
// Unlocks a tech and all that it needs, for nothing.
DECLARE_COMMAND(Discover, discover, DISCOVER_FIELDS);

extern const Family research_family;

// All the points earned are amounts_total(&knowledge.earned).
Knowledge research_knowledge(const Sim *sim);

// True of tech 0, which is what a recipe has that needs none.
static inline bool knowledge_has(const Knowledge *knowledge, NameId tech) {
    return !tech || knowledge->techs.items[tech / 64] >> tech % 64 & 1;
}

// What is left to spend.
static inline int64_t knowledge_points(const Knowledge *knowledge, NameId science) {
    return MAX(knowledge->earned.of[science] - knowledge->spent.of[science], 0);
}

// The first tech that it needs which is still locked, or 0.
NameId knowledge_lacks(const Knowledge *knowledge, const Tech *tech);
// Whether it could be bought now. The message is for the player.
bool knowledge_affords(const Knowledge *knowledge, const Content *content, NameId tech,
                       Error *error);
