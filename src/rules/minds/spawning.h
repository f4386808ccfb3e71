// rules/minds/spawning.h: what appears by itself near players and goes when they have gone, and
// what a host summons.
#pragma once
#include "sim/commands.h"

// In a whole world: the most that appear by themselves, and the most minds that summoning makes.
enum { STRAY_LIMIT = 600, MIND_LIMIT = 5000, SUMMON_LIMIT = 500 };

#define SPAWNING_FIELDS(X, S)                                                                     \
    X(S, NAME, world, "The kind of world that it appears in; none is any", .kind = KIND_WORLD,    \
      SECRET)                                                                                     \
    X(S, NAMES, blocks, "What it may stand on or swim in; none is any dry ground",                \
      .kind = KIND_BLOCK, SECRET)                                                                 \
    X(S, REAL, chance, "That a place is tried, each second for each player", RANGE(0, 1), SECRET) \
    X(S, REAL, distance_from_players_min, "From every player", RANGE(0, 128), SECRET)             \
    X(S, REAL, distance_from_players_max, "From the nearest", RANGE(1, 128), SECRET)              \
    X(S, INT, light_min, "The least light there", RANGE(0, 15), SECRET)                           \
    X(S, INT, light_max, "The most", RANGE(0, 15), SECRET)                                        \
    X(S, BOOL, light_realtime, "The time of day counts; if not, the sky is as at noon", SECRET)   \
    X(S, TEXT, attributes, "A JSON object, for its perigee.on_spawn", SECRET)
// Only an archetype's counts.
DECLARE_COMPONENT(Spawning, spawning, SPAWNING_FIELDS);

#define POPULATION_FIELDS(X, S)                                                                 \
    X(S, INT, limit, "None appears while so many are around the player", RANGE(0, 200), SECRET) \
    X(S, INT, group, "How many appear together", RANGE(1, 16), SECRET)
DECLARE_COMPONENT(Population, population, POPULATION_FIELDS);

// It appeared by itself, and so goes away when every player is far from it.
extern const FieldTable stray_fields;

#define SPAWNED_FIELDS(X, S) X(S, ENTITY, entity, "Something new with rules for spawning", PLAIN)
DECLARE_FIELDS(Spawned, spawned, SPAWNED_FIELDS);

#define SUMMON_FIELDS(X, S)                                       \
    X(S, NAME, archetype, "What to make", .kind = KIND_ARCHETYPE) \
    X(S, INT3, cell, "Around where", ANYWHERE)                    \
    X(S, INT, count, "How many", RANGE(1, SUMMON_LIMIT))
// Its result is the first of them.
DECLARE_COMMAND(Summon, summon, SUMMON_FIELDS);

extern const Family spawning_family;

// An archetype's, which the caller releases. It is an empty object if there are none.
Json *spawning_attributes(const Content *content, NameId archetype, Error *error);
