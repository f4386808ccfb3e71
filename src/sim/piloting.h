// sim/piloting.h: how a craft moves. It looks where its pilot does, and their steps are its own, so
// a client predicts it as it does a walker.
#pragma once
#include "sim/players.h"

// Those aboard are inside the craft, in the last slots that any holder can have.
enum { FIRST_SEAT = 56, SEAT_LIMIT = 8 };

#define HELM_FIELDS(X, S)                                                            \
    X(S, ENTITY, pilot, "Whose steps move it, or 0", PLAIN)                          \
    X(S, REAL, speed, "Blocks a second at full ahead", RANGE(0, 100))                \
    X(S, REAL, response, "How quickly it gains and loses speed", RANGE(0, 10))       \
    X(S, REAL, lift, "Blocks a second at which it rises by itself", RANGE(-10, 10))  \
    X(S, REAL, dash, "The speed that a step at a run gives it, or 0", RANGE(0, 100)) \
    X(S, BOOL, stilled, "Nothing moves it or hurts it, as in a cinematic", PLAIN)    \
    X(S, BOOL, dashed, "It has just used that up", SECRET)                           \
    X(S, REAL, bump, "The speed at which it just struck something", RANGE(0, 1e4), SECRET)
// The rules give one to every vehicle, and keep it up to date.
DECLARE_COMPONENT(Helm, helm, HELM_FIELDS);

// What a person is aboard. Its slot is NULL if they are not.
EntityRef piloting_craft(const Sim *sim, EntityRef person);
// Blocks of water over its underside: 0 out of the water.
double piloting_depth(const Sim *sim, Vec3 position);

// Moves a stride on by one tick, and changes nothing in the world. `landed` is the speed at which
// it struck something, on any side.
void piloting_predict(const Sim *sim, EntityRef craft, const Walk *walk, Stride *stride);
// A step of someone aboard, which only turns them unless they are the pilot.
void piloting_walk(Sim *sim, EntityRef person, const Walk *walk);
// A tick with nobody steering. It must have a motion. Returns whether it came to rest.
bool piloting_coast(Sim *sim, EntityRef craft);
// Those aboard are where it is, for whatever asks where they are.
void piloting_bring_crew(Sim *sim, EntityRef craft);
