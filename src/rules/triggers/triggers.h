// rules/triggers/triggers.h: boxes that notice who walks in and out.
#pragma once
#include "sim/sim.h"

#define TRIGGER_FIELDS(X, S)                                                                \
    X(S, VEC3, size, "Width, height and depth of what it watches", RANGE(0, 64))            \
    X(S, BOOL, players_only, "Other walkers do not count", PLAIN)                           \
    X(S, NAME, tag, "If set, only walkers with it count, players or not", .kind = KIND_TAG) \
    X(S, BOOL, occupied, "Someone is in it", SECRET)
// Its machine is sent `enter` when the first comes, who is the actor, and `leave` when the last
// goes. For a craft, that is its pilot.
DECLARE_COMPONENT(Trigger, trigger, TRIGGER_FIELDS);

extern const Family triggers_family;

static inline Box trigger_box(const Trigger *trigger, const Place *place) {
    return box_standing(place->position, size_turned(trigger->size, place->yaw));
}
