// rules/disposal/disposal.h: things that are carried along: in disposal pipes, and on belts.
#pragma once
#include "rules/conduits/conduits.h"

#define OUTLET_FIELDS(X, S) \
    X(S, REAL, speed, "Blocks a second at which things come out", RANGE(0, 30))
// The action `dispose` sends what a container holds to the nearest of these on its pipe.
DECLARE_COMPONENT(Outlet, outlet, OUTLET_FIELDS);

#define PARCEL_FIELDS(X, S)                                                         \
    X(S, INT, speed, "Pieces a second", RANGE(1, TICKS_PER_SECOND), SECRET)         \
    X(S, INT, lane, "Of the piece that it is in", RANGE(0, LANE_COUNT - 1), SECRET) \
    X(S, INT3, start, "The piece where it set out", ANYWHERE, SECRET)
// A container on its way through a pipe.
DECLARE_COMPONENT(Parcel, parcel, PARCEL_FIELDS);

#define CONVEYOR_FIELDS(X, S)                          \
    X(S, BOOL, on, "Whether it is switched on", PLAIN) \
    X(S, REAL, speed, "Blocks a second towards its front", RANGE(-10, 10))
DECLARE_COMPONENT(Conveyor, conveyor, CONVEYOR_FIELDS);

extern const Family disposal_family;

// Lists the pieces of its network that have an outlet, and returns the one that it has itself.
EntityRef disposal_outlets(Sim *sim, Tie wanted, PieceNumbers *outlets);
