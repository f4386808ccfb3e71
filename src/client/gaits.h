// client/gaits.h: which animation each entity in view is playing, and how far it has got.
#pragma once
#include "client/view.h"

typedef struct {
    const Animation *animation; // NULL is the model at rest
    double share;               // of it that has been played
} Playing;

typedef struct {
    const Model *model;
    Playing now, before;
    double fading; // how much of the one before still shows, from 0 to 1
} Gait;

// All zeros is an empty one. An entity that a frame does not ask about is forgotten.
typedef struct {
    struct {
        Table rows; // entity -> its row plus one
        VEC(Gait) gaits;
    } frames[2];
    int frame;
    double seconds, elapsed;
} Gaits;

void gaits_free(Gaits *gaits);
void gaits_begin_frame(Gaits *gaits, double seconds);
// Moves an entity's animation on, and appends the pose of each joint unless it is at rest.
void gaits_pose(Gaits *gaits, const Sim *sim, const Viewpoint *viewpoint, EntityRef entity,
                const Model *model, ModelList *list);
