// client/vehicle/attitudes.h: how each craft is drawn. It swings after its heading, banks into
// turns and bobs, none of which the world knows of.
#pragma once
#include "client/connection.h"

typedef struct {
    EntityId craft;
    Vec3 middle;
    double yaw, pitch, bank; // degrees; the bank is clockwise
    double speed;            // blocks a second
    bool present;
} Attitude;
typedef VEC(Attitude) Attitudes;

// Moves them on by a frame, and pins the connection's tracks to them.
void attitudes_update(Attitudes *attitudes, Connection *connection, double tick, double seconds);
// NULL for a craft that is not in sight.
const Attitude *attitudes_find(const Attitudes *attitudes, EntityId craft);
// From its middle to a point that is so far to its right, up and back.
Vec3 attitude_offset(const Attitude *attitude, Vec3 local);

// The share of the way to its goal that something covers in that time, at that rate a second.
static inline double eased(double rate, double seconds) {
    return 1 - exp(-rate * seconds);
}
