// content/mission.h: a world with quests in it, which a mission board sends people to.
#pragma once
#include "content/content.h"

#define MISSION_FIELDS(X, S)                                                           \
    X(S, TEXT, title, "What the board calls it", PLAIN)                                \
    X(S, TEXT, brief, "What it is about", PLAIN)                                       \
    X(S, TEXT, advice, "What to bring", PLAIN)                                         \
    X(S, INT, rank, "The board lists the lowest first", RANGE(0, 1e6))                 \
    X(S, NAME, world, "The kind of world that it is played in", .kind = KIND_WORLD)    \
    X(S, NAMES, after, "Missions that must have been won first", .kind = KIND_MISSION) \
    X(S, NAMES, needs, "Tallies that must be above 0", .kind = KIND_TALLY)             \
    X(S, NAME, currency, "The tally that it pays into", .kind = KIND_TALLY)            \
    X(S, INT, pays, "How much, when it is won", RANGE(0, 1e9))                         \
    X(S, NAMES, prizes, "Items that every craft gets once it is won", .kind = KIND_ARCHETYPE)
DECLARE_FIELDS(Mission, mission, MISSION_FIELDS);

bool mission_check(const Content *content, NameId id, Error *error);
// The next in the order of their ranks; the first after 0, and 0 after the last.
NameId mission_after(const Content *content, NameId before);
