// net/people.h: the short news of where people are, which is most of what a busy server says.
// "People" are all who walk. Each client knows them by small numbers of its own, which it is told
// before any move.
#pragma once
#include "sim/sim.h"

// A move says where someone is only to within PEOPLE_SPAN blocks, so a client takes the nearest
// such place to the one that it knew. Anything further is told exactly.
enum { PEOPLE_SPAN = 32, LONGEST_PERIOD = 8, PEOPLE_LIMIT = 1 << 20 };

// Craft are not, since their crews see the world from them.
bool people_include(const Sim *sim, EntityRef entity);
// Their components whose changes are told here, and not as net/delta.h does.
ComponentSet people_rough_parts(const Sim *sim);
// Those whose changes are told to nobody but themselves.
ComponentSet people_own_parts(const Sim *sim);
// Both of those.
ComponentSet people_parts_told_apart(const Sim *sim);

// A place to a 64th of a block and a few degrees.
typedef struct {
    uint64_t bits;
} RoughPlace;

RoughPlace place_roughly(const Place *place);
Place place_near(RoughPlace rough, Vec3 known);

typedef struct {
    uint32_t number;
    EntityId entity; // who has that number from now on; or 0 for a move, which has the other two
    RoughPlace place;
    uint32_t period; // ticks until their next move is told, from 1 to LONGEST_PERIOD
} PeopleRecord;

void people_put(Buffer *out, const PeopleRecord *record);
PeopleRecord people_take(Reader *reader);
