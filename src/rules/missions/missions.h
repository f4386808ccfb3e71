// rules/missions/missions.h: going from a harbour to a mission's world and back, in a craft that is
// the player's own, and what winning there brings.
#pragma once
#include "content/mission.h"
#include "rules/missions/quests.h"

#define BOARD_PANEL "missions"

#define MISSION_BOARD_FIELDS(X, S)                                                           \
    X(S, NAME, craft, "What a player who has none is given", .kind = KIND_ARCHETYPE, SECRET) \
    X(S, NAME, currency, "The tally that salvage is paid from", .kind = KIND_TALLY, SECRET)  \
    X(S, INT, salvage, "What it costs to bring a lost craft back", RANGE(0, 1e9), SECRET)
// Its craft lie at the things that are tagged `mooring`.
DECLARE_COMPONENT(MissionBoard, mission_board, MISSION_BOARD_FIELDS);

#define REGISTRY_FIELDS(X, S)                                      \
    X(S, TEXT, owner, "The key of the player whose it is", SECRET) \
    X(S, TEXT, harbour, "The world that it last set out from", SECRET)
DECLARE_COMPONENT(Registry, registry, REGISTRY_FIELDS);

#define BOUND_FIELDS(X, S)                                         \
    X(S, TEXT, world, "Where it is taken after this tick", SECRET) \
    X(S, ENTITY, craft, "For a person: what they board there, or 0", SECRET)
DECLARE_COMPONENT(Bound, bound, BOUND_FIELDS);

#define SALVAGE_FIELDS(X, S) X(S, COUNT, due, "The tick at which it is brought back", TICK_RANGE)
DECLARE_COMPONENT(Salvage, salvage, SALVAGE_FIELDS);

#define EMBARK_FIELDS(X, S)                                                   \
    X(S, ENTITY, entity, "Who sets out", PLAIN)                               \
    X(S, ENTITY, board, "From which mission board", PLAIN)                    \
    X(S, NAME, mission, "Where to, in their own craft", .kind = KIND_MISSION) \
    X(S, ENTITY, craft, "Or the craft that they join, wherever it is", PLAIN)
DECLARE_COMMAND(Embark, embark, EMBARK_FIELDS);

#define SURFACE_FIELDS(X, S) X(S, ENTITY, entity, "Who goes back to the harbour", PLAIN)
// Its owner, or the last aboard, takes the craft and all in it. Anyone else goes alone.
DECLARE_COMMAND(Resurface, resurface, SURFACE_FIELDS);

typedef enum { MISSION_LOCKED, MISSION_OPEN, MISSION_BEGUN, MISSION_WON } MissionState;
extern const char *const mission_state_names[];

#define MISSION_NEWS_FIELDS(X, S)                      \
    X(S, NAME, mission, "Which", .kind = KIND_MISSION) \
    X(S, CHOICE, state, "How it stands", .choices = mission_state_names)
// A player in a world with a board is briefed with one for each mission.
DECLARE_FIELDS(MissionNews, mission_news, MISSION_NEWS_FIELDS);

#define SORTIE_FIELDS(X, S)                                           \
    X(S, ENTITY, craft, "One that is out with someone aboard", PLAIN) \
    X(S, TEXT, pilot, "Who", PLAIN)                                   \
    X(S, NAME, mission, "On which", .kind = KIND_MISSION)
// And with these, as they are on a mission with those of its own world.
DECLARE_FIELDS(Sortie, sortie, SORTIE_FIELDS);

#define OUTING_FIELDS(X, S)                                                          \
    X(S, NAME, mission, "The one that this world is, or none", .kind = KIND_MISSION) \
    X(S, BOOL, won, "It has been", PLAIN)                                            \
    X(S, BOOL, homeward, "There is a harbour to go back to", PLAIN)                  \
    X(S, BOOL, lost, "Their craft is about to be brought back", PLAIN)               \
    X(S, INT, haul, "What its hold would sell for", PLAIN)
// A player in a world with quests is briefed with one.
DECLARE_FIELDS(Outing, outing, OUTING_FIELDS);

extern const Family missions_family;

MissionState missions_state(const Sim *any, NameId mission);

// In voyages.c. Its slot is NULL if they own none in that world.
EntityRef voyages_own_craft(const Sim *there, const Sim *sim, EntityRef person);
// Sees to what has just come to the world that it was bound for.
void voyages_settle(Sim *sim);
void voyages_salvage(Sim *sim);
// The outermost craft that they are in, which for a mini-sub that is out is its mother.
EntityRef voyages_mother(const Sim *sim, EntityRef person);
// Whether they are out on a mission, with a harbour to go back to.
bool voyages_find_harbour(const Sim *sim, EntityRef person, Text *harbour);
