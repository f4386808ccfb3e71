// rules/travel/travel.h: taking things from one world to another. What travels is written into a
// manifest, by names; one command makes all of it in one world, and another takes it out of the
// other. store/ferry.h submits the two together.
#pragma once
#include "sim/commands.h"

enum { CABIN_REACH = 64 };

#define BERTH_FIELDS(X, S)                                                              \
    X(S, TEXT, route, "It is joined to the berth with the same one", PLAIN)             \
    X(S, TEXT, world, "Where that is: a world's name, or a kind to make one of", PLAIN) \
    X(S, INT3, from, "The least cell of its cabin, from its own",                       \
      RANGE(-CABIN_REACH, CABIN_REACH))                                                 \
    X(S, INT3, to, "The greatest", RANGE(-CABIN_REACH, CABIN_REACH))                    \
    X(S, INT, turns, "Quarters by which that cabin is turned clockwise", RANGE(0, 3))   \
    X(S, BOOL, sailing, "Set it to send all that is in the cabin there", PLAIN)         \
    X(S, BOOL, hailing, "Set it to send `hail` to the berth there", PLAIN)              \
    X(S, REAL, shaking, "How far those in the cabin feel it shake, in blocks", RANGE(0, 0.1))
// One end of a route. After sailing its machine is sent `sailed` or `stayed`, and the far one
// `arrive`. A hail that there is no berth to hear is answered by `arrive`.
DECLARE_COMPONENT(Berth, berth, BERTH_FIELDS);

typedef enum { LANDING_SPAWN, LANDING_SHORE, LANDING_FIXED } LandingSite;

#define LANDING_FIELDS(X, S)                                                                 \
    X(S, NAME, world, "A kind of world that has a land", .kind = KIND_WORLD)                 \
    X(S, NAME, map, "What is built there; it is entered from the north", .kind = KIND_MAP)   \
    X(S, CHOICE, site, "Near the spawn, on the nearest sea shore, or at a fixed place",      \
      .choices = site_names)                                                                 \
    X(S, INT3, at, "Where a fixed map's first cell goes; on a shore, only Y counts",         \
      RANGE(-100000, 100000))                                                                \
    X(S, INT, seed, "Above 0, the land has this seed in every save, so a fixed map fits it", \
      RANGE(0, INT32_MAX))
// It is enough for an archetype to have one: each new world of that kind then gets the map.
DECLARE_COMPONENT(Landing, landing, LANDING_FIELDS);

// It is part of a cabin, and stays behind.
extern const FieldTable fixture_fields;
// It is a copy of a record in a world that another server runs. Rules only read it, and it is not
// saved.
extern const FieldTable mirrored_fields;

#define ARRIVE_FIELDS(X, S)                                                                \
    X(S, ENTITY, berth, "Whose cabin it comes to, or 0 for where new players do", PLAIN)   \
    X(S, SLICE, manifest, "What comes", PLAIN)                                             \
    X(S, COUNT, listed, "The other world's tick when it left, or 0 if they tick together", \
      TICK_RANGE)
DECLARE_COMMAND(Arrive, arrive, ARRIVE_FIELDS);

#define DEPART_FIELDS(X, S) X(S, SLICE, manifest, "What goes", PLAIN)
// Unlike a removal, it spills and drops nothing.
DECLARE_COMMAND(Depart, depart, DEPART_FIELDS);

#define SKIP_NUMBERS_FIELDS(X, S) X(S, ENTITY, through, "The last that is not for here", PLAIN)
// Passes over entity numbers that other servers may have given out.
DECLARE_COMMAND(SkipNumbers, skip_numbers, SKIP_NUMBERS_FIELDS);

extern const Family travel_family;

// A step on the level, turned clockwise by so many quarters.
static inline Int3 travel_turned(Int3 step, unsigned quarters) {
    for (; quarters % 4; quarters--)
        step = int3(-step.z, step.y, step.x);
    return step;
}

Cells travel_cabin(const Sim *sim, EntityRef berth);
// Whether a cell is within that many of any berth's.
bool travel_is_near_cabin(const Sim *sim, Int3 cell, int32_t margin);
// Whether it is a thing in the world, and not a fixture or the world's own bookkeeping.
bool travel_may_go(const Sim *sim, EntityRef entity);
// These append to a manifest: one thing with all that is in it, and all that is in a cabin.
void travel_list(const Sim *sim, EntityRef entity, Buffer *manifest);
void travel_list_cabin(const Sim *sim, EntityRef berth, Buffer *manifest);
// Appends the numbers that a manifest lists. Returns false if it is malformed.
bool travel_listed(Slice manifest, EntityIds *listed);
