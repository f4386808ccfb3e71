// server/crowd.h: the people of one world, and their news, encoded once for all who see them.
#pragma once
#include "net/people.h"
#include "sim/entity_copy.h"

typedef struct {
    // A turn begins when they get the number. A version is all but the parts told apart.
    uint32_t turn, version;
    uint32_t altered, moved, drifted; // the crowd's last tick at which they did
    EntityId id;                      // 0 if this number is free
    RoughPlace rough;
    bool is_person, bodiless;
    double height;
    Place place;
    Vec3 drift; // which their own client predicts with
    EntityCopy *copy;
    Buffer changes;      // from the version before
    Buffer whole, exact; // empty until someone asks
} Member;

// All zeros, with a world, is an empty one.
typedef struct {
    const Sim *sim;
    VEC(Member) members; // by number
    VEC(uint32_t) free_numbers;
    Table numbers; // entity -> its number + 1
    uint32_t tick, turns;
    uint32_t thinned; // the last tick at which one of them was dismissed
    Buffer delta, own;
} Crowd;

void crowd_free(Crowd *crowd);
// An entity has changed. `now` is NULL unless it is one of the people, and out in the world.
void crowd_note(Crowd *crowd, EntityRef entity, const EntityCopy *now);
// The message that makes them afresh, and the one that gives their exact place.
Slice crowd_whole(Crowd *crowd, Member *member);
Slice crowd_exact(Crowd *crowd, Member *member);
// The one with their own parts, which holds until the next call.
Slice crowd_own(Crowd *crowd, const Member *member);
