// rules/waypoints/waypoints.h: places that players name and colour, for everyone's maps.
#pragma once
#include "sim/sim.h"

enum { WAYPOINT_NAME_LIMIT = 24 }; // characters

#define WAYPOINT_FIELDS(X, S)                                                     \
    X(S, INT3, color, "Its colour on maps", RANGE(0, 255))                        \
    X(S, BOOL, beacon, "It is marked in the world too, with its distance", PLAIN) \
    X(S, BOOL, editable, "Players may name and colour it", PLAIN)
// Its name is the entity's label.
DECLARE_COMPONENT(Waypoint, waypoint, WAYPOINT_FIELDS);

extern const Family waypoints_family;

// Its look and its light take the colour too. An empty name gives it back its title.
bool waypoint_mark(Sim *sim, EntityRef entity, Slice name, Waypoint waypoint, Error *error);
