// rules/vehicles/gear.h: a craft's torpedoes, grabber, tow line, shield and drill.
#pragma once
#include "rules/vehicles/vehicles.h"

#define GRABBED_FIELDS(X, S)                                                               \
    X(S, ENTITY, craft, "Whose grabber shot out", PLAIN)                                   \
    X(S, VEC3, position, "Where to", ANYWHERE)                                             \
    X(S, NAME, item, "What it brought into the hold, if anything", .kind = KIND_ARCHETYPE) \
    X(S, INT, amount, "How many", RANGE(0, 1000))
DECLARE_FIELDS(Grabbed, grabbed, GRABBED_FIELDS);

#define DRILLED_FIELDS(X, S)                       \
    X(S, INT3, cell, "What a drill ate", ANYWHERE) \
    X(S, NAME, block, "What that was", .kind = KIND_BLOCK)
DECLARE_FIELDS(Drilled, drilled, DRILLED_FIELDS);

// The middle of what is seen of something.
Vec3 gear_target_point(const Sim *sim, EntityRef target);
// Whether no block lies between a craft's middle and that.
bool gear_sees(const Sim *sim, EntityRef craft, EntityRef target);
// The way that a torpedo must leave to meet it, if it keeps its course.
Vec3 gear_lead(const Sim *sim, EntityRef craft, EntityRef target);
// The next two work on a client's copy too. Their slots are NULL if there is none.
// What a torpedo fired that way would be turned towards.
EntityRef gear_quarry(const Sim *sim, EntityRef craft, Vec3 direction);
// What a grabber of that reach would take hold of.
EntityRef gear_prize(const Sim *sim, EntityRef craft, double reach, Vec3 direction);
bool gear_is_towable(const Sim *sim, EntityRef entity);

bool gear_fire(Sim *sim, EntityRef person, const Operate *operate, EntityId *result, Error *error);
bool gear_grab(Sim *sim, EntityRef person, const Operate *operate, EntityId *result, Error *error);
bool gear_raise_shield(Sim *sim, EntityRef craft, Error *error);
bool gear_switch_drill(Sim *sim, EntityRef craft, Error *error);
void gear_step(Sim *sim, EntityRef craft);
