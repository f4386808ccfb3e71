// client/vehicle/lookout.h: the camera of someone aboard: in the cockpit, or behind the craft.
#pragma once
#include "client/vehicle/attitudes.h"
#include "client/vehicle/bridge.h"

// All zeros is ready for use.
typedef struct {
    double boom;   // how much of its full length the rock leaves it, from 0 to 1
    double droop;  // from 0 to 1, under a low roof
    double rush;   // how much faster than usual the craft goes, from 0 to 1
    double damage; // of the hull, when last seen
    double pain;   // from 0 to 1, after that has grown
    EntityId craft;
} Lookout;

// It also fills in the rest of the bridge.
void lookout_update(Lookout *lookout, Bridge *bridge, const Attitude *attitude,
                    const Playhouse *house, Viewpoint *viewpoint);
