// rules/health/dragging.h: one person hauls or leads another, who is prone or cuffed.
#pragma once
#include "sim/sim.h"

#define DRAGGING_FIELDS(X, S) X(S, ENTITY, entity, "Whom they drag", PLAIN)
DECLARE_COMPONENT(Dragging, dragging, DRAGGING_FIELDS);

#define DRAGGED_FIELDS(X, S)                \
    X(S, ENTITY, by, "Who drags it", PLAIN) \
    X(S, VEC3, via, "Where they stood a moment ago, which it passes on the way", ANYWHERE, SECRET)
DECLARE_COMPONENT(Dragged, dragged, DRAGGED_FIELDS);

// Its slot is NULL if they drag nobody.
EntityRef dragging_load(const Sim *sim, EntityRef dragger);
// Both let go of whatever they dragged before, and whoever dragged the load lets go of it.
void dragging_begin(Sim *sim, EntityRef load, EntityRef dragger);
// Whoever drags it lets go.
void dragging_end(Sim *sim, EntityRef load);
void dragging_step(Sim *sim);
