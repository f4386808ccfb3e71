#include "client/tracks.h"

enum { SAMPLES = 12 };
// Anything further in one step was put there, and did not walk.
#define LONGEST_STEP 4.0

typedef struct {
    double tick;
    Place place;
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
    VEC_FREE(&tracks->finished);
}

void tracks_add(Tracks *tracks, EntityId id, uint64_t tick, const Place *place) {
    Track *track = table_pointer(&tracks->by_entity, key_of(id));
    if (!track)
        table_set_pointer(&tracks->by_entity, key_of(id), track = NEW(Track));
    if (vec3_distance(track->samples[0].place.position, place->position) > LONGEST_STEP)
        track->count = 0;
    if (!track->count || track->samples[0].tick < (double)tick) {
        track->count = MIN(track->count + 1, SAMPLES);
        memmove(&track->samples[1], &track->samples[0], (SAMPLES - 1) * sizeof(Sample));
    }
    track->samples[0] = (Sample){(double)tick, *place};
}

void tracks_hold(Tracks *tracks, EntityId id, uint64_t tick, const Place *place) {
    // A short gap is a step that reached the server late, and is smoothed over instead.
    const Track *track = table_pointer(&tracks->by_entity, key_of(id));
    if (tick && (!track || track->samples[0].tick + INTERPOLATION_TICKS < (double)tick))
        tracks_add(tracks, id, tick - 1, place);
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

Pose tracks_pose(const Tracks *tracks, EntityId id, double tick, const Place *latest) {
    const Track *track = tracks ? table_pointer(&tracks->by_entity, key_of(id)) : NULL;
    if (!track || tick >= track->samples[0].tick)
        return (Pose){latest->position, latest->yaw, false};
    const Sample *after = track->samples, *oldest = &track->samples[track->count - 1];
    while (after < oldest && after[1].tick > tick)
        after++;
    if (after == oldest)
        return (Pose){after->place.position, after->place.yaw, false};
    const Sample *before = after + 1;
    double share = (tick - before->tick) / (after->tick - before->tick);
    return (Pose){vec3_mix(before->place.position, after->place.position, share),
                  before->place.yaw + remainder(after->place.yaw - before->place.yaw, 360) * share,
                  vec3_distance(before->place.position, after->place.position) > 0.005};
}
