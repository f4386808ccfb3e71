#include "client/tracks.h"

enum { SAMPLES = 12 };
// Anything further in one step was put there, and did not walk.
#define LONGEST_STEP 4.0

typedef struct {
    double tick;
    Place place;
    Rotation tilt;
} Sample;

// The newest is first.
typedef struct {
    Sample samples[SAMPLES];
    int count;
} Track;

void tracks_free(Tracks *tracks) {
    TABLE_EACH (entry, &tracks->by_entity)
        free(entry->pointer);
    table_free(&tracks->by_entity);
    VEC_FREE(&tracks->numbered);
    VEC_FREE(&tracks->finished);
    VEC_FREE(&tracks->pins);
}

void tracks_add(Tracks *tracks, EntityId id, uint64_t tick, const Place *place, Rotation tilt) {
    Track *track = table_pointer(&tracks->by_entity, key_of(id));
    if (!track)
        table_set_pointer(&tracks->by_entity, key_of(id), track = NEW(Track));
    if (vec3_distance(track->samples[0].place.position, place->position) > LONGEST_STEP)
        track->count = 0;
    if (!track->count || track->samples[0].tick < (double)tick) {
        track->count = MIN(track->count + 1, SAMPLES);
        memmove(&track->samples[1], &track->samples[0], (SAMPLES - 1) * sizeof(Sample));
    }
    track->samples[0] = (Sample){
        track->count > 1 ? MAX((double)tick, track->samples[0].tick) : (double)tick, *place, tilt};
}

void tracks_hold(Tracks *tracks, EntityId id, uint64_t tick, const Place *place, Rotation tilt) {
    // A short gap is a step that reached the server late, and is smoothed over instead.
    const Track *track = table_pointer(&tracks->by_entity, key_of(id));
    if (tick && (!track || track->samples[0].tick + INTERPOLATION_TICKS < (double)tick))
        tracks_add(tracks, id, tick - 1, place, tilt);
}

void tracks_prune(Tracks *tracks, double tick) {
    tracks->finished.count = 0;
    TABLE_EACH (entry, &tracks->by_entity)
        if (((const Track *)entry->pointer)->samples[0].tick < tick)
            VEC_PUSH(&tracks->finished, entry->key.low);
    VEC_EACH (id, &tracks->finished) {
        free(table_pointer(&tracks->by_entity, key_of(*id)));
        table_remove(&tracks->by_entity, key_of(*id));
    }
}

typedef struct {
    const Sample *before, *after; // NULL if the track says nothing of that moment
    double share;
} Between;

static Between samples_around(const Tracks *tracks, EntityId id, double tick) {
    const Track *track = tracks ? table_pointer(&tracks->by_entity, key_of(id)) : NULL;
    if (!track || tick >= track->samples[0].tick)
        return (Between){0};
    const Sample *after = track->samples, *oldest = &track->samples[track->count - 1];
    while (after < oldest && after[1].tick > tick)
        after++;
    if (after == oldest)
        return (Between){after, after, 0};
    return (Between){after + 1, after, (tick - after[1].tick) / (after->tick - after[1].tick)};
}

static const Pin *pin_of(const Tracks *tracks, EntityId id) {
    for (size_t i = 0; tracks && i < tracks->pins.count; i++)
        if (tracks->pins.items[i].entity == id)
            return &tracks->pins.items[i];
    return NULL;
}

Pose tracks_pose(const Tracks *tracks, EntityId id, double tick, const Place *latest) {
    const Pin *pin = pin_of(tracks, id);
    if (pin)
        return pin->pose;
    Between between = samples_around(tracks, id, tick);
    if (!between.after)
        return (Pose){latest->position, latest->yaw, false};
    const Place *before = &between.before->place, *after = &between.after->place;
    return (Pose){vec3_mix(before->position, after->position, between.share),
                  before->yaw + remainder(after->yaw - before->yaw, 360) * between.share,
                  vec3_distance(before->position, after->position) > 0.005};
}

Rotation tracks_tilt(const Tracks *tracks, EntityId id, double tick, Rotation latest) {
    const Pin *pin = pin_of(tracks, id);
    if (pin)
        return pin->tilt;
    Between between = samples_around(tracks, id, tick);
    if (!between.after)
        return latest;
    Rotation from = between.before->tilt, to = between.after->tilt;
    // A quaternion and its negative are one turn, and the shorter way round is taken.
    double share = copysign(between.share, vec3_dot(from.axis, to.axis) + from.w * to.w);
    Vec3 axis = vec3_add(vec3_scale(from.axis, 1 - between.share), vec3_scale(to.axis, share));
    double w = from.w * (1 - between.share) + to.w * share,
           length = sqrt(vec3_dot(axis, axis) + w * w);
    return (Rotation){vec3_scale(axis, 1 / length), w / length};
}
