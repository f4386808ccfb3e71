// console/autopilot.h: steers and fights for someone, a tick at a time. It submits only the steps
// and requests that a player's client would.
#pragma once
#include "rules/vehicles/gear.h"

// Someone aboard, in whichever world they are.
typedef struct {
    Sim *sim;
    EntityRef person, craft;
} Sailor;

typedef enum { LEG_FAILED, LEG_GOES_ON, LEG_ELSEWHERE } LegEnd;

Vec3 autopilot_middle(const Sailor *sailor);
// The nearest with a tag. Those in sight come first.
bool autopilot_find(const Sailor *sailor, NameId tag, EntityRef *found, Error *error);
// Steps that go nowhere: one that looks as they do, and one that looks that way.
Walk autopilot_standing_by(const Sailor *sailor);
Walk autopilot_facing(const Sailor *sailor, Vec3 way);
// One step and one tick, after which they may have been taken out of the craft or the world.
LegEnd autopilot_sail(Sailor *sailor, Walk walk, Error *error);
// `result` may be NULL, and otherwise gets the entity that comes of it.
bool autopilot_operate(const Sailor *sailor, Operation kind, EntityId target, Json *result,
                       Error *error);
// To a point; or with a `prize`, until that can be grabbed.
bool autopilot_drive(Sailor *sailor, Vec3 point, EntityId prize, double seconds, Json *result,
                     Error *error);
// They jump at what stops them.
bool autopilot_walk(Sim *sim, EntityId id, Vec3 point, double seconds, Error *error);
// With a side it circles, and with 0 it keeps its station.
bool autopilot_attack(Sailor *sailor, EntityId id, NameId tag, double seconds, int side,
                      Error *error);
