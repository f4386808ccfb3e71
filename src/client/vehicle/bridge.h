// client/vehicle/bridge.h: what the parts of a craft's display share.
#pragma once
#include "client/modules.h"
#include "rules/vehicles/dashboard.h"

// The keys aboard are those of actions that there is no use for there.
#define ACTION_FIRE ACTION_APPLY
#define ACTION_GRAB ACTION_USE
#define ACTION_DASH ACTION_RUN
#define ACTION_SHIELD ACTION_OFFERS
#define ACTION_DRILL ACTION_THROW
#define ACTION_VIEW ACTION_KICK
#define ACTION_HATCH ACTION_DROP

// The player's craft in one frame.
typedef struct {
    EntityRef craft; // its slot is NULL unless they are aboard, and have been told of it
    EntityRef mother;
    Dashboard dashboard;
    Fitting rating;
    bool pilots, crews; // the second is for the gunner too
    bool wrecked;
    bool watches; // a cinematic
    // What follows is set with the camera.
    Vec3 middle, aim;
    double bank;  // degrees, clockwise
    double swing; // degrees by which the hull lags behind the view
    bool inside;  // the view is from the cockpit
    EntityRef quarry, prize;
} Bridge;

Bridge bridge_read(const Connection *connection);
// One of the tenders in the hold, in their order there; or NULL.
const Stowed *bridge_tender(const Connection *connection, size_t index);
// Where the middle of something is drawn just now.
Vec3 bridge_shown_at(const Connection *connection, EntityRef entity);
void bridge_operate(const Bridge *bridge, Connection *connection, Operation kind, EntityId target);
