// client/tracks.h: where others were at each recent tick, so that they can be drawn in between.
#pragma once
#include "base/rotation.h"
#include "sim/components.h"

// Others are drawn this many ticks in the past, by when the next news of them has usually come.
enum { INTERPOLATION_TICKS = 3 };

typedef struct {
    Vec3 position;
    double yaw;
    bool moving;
} Pose;

// How something is drawn in this frame, whatever its track says.
typedef struct {
    EntityId entity;
    Pose pose;
    Rotation tilt;
} Pin;

// All zeros is an empty one.
typedef struct {
    Table by_entity;
    EntityIds numbered; // the people, by their numbers in net/people.h
    EntityIds finished;
    VEC(Pin) pins; // a few
} Tracks;

void tracks_free(Tracks *tracks);
// Notes the place that an entity had until this tick, before it changes.
void tracks_hold(Tracks *tracks, EntityId id, uint64_t tick, const Place *place, Rotation tilt);
void tracks_add(Tracks *tracks, EntityId id, uint64_t tick, const Place *place, Rotation tilt);
// Forgets those that have not moved since before this tick.
void tracks_prune(Tracks *tracks, double tick);
// `latest` is the answer for an entity with no track.
Pose tracks_pose(const Tracks *tracks, EntityId id, double tick, const Place *latest);
Rotation tracks_tilt(const Tracks *tracks, EntityId id, double tick, Rotation latest);
