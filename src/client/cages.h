// client/cages.h: the light at the corners of a box around each piece, for the shader to blend.
// Measuring it takes rays, so it is kept, and each frame measures only a few pieces.
#pragma once
#include "client/view.h"

typedef struct {
    Vec3 position;
    int32_t reach;
} Beacon;

// All zeros is an empty one.
typedef struct {
    Table by_entity;
    VEC(Beacon) lamps;
    EntityIds gone;
    uint64_t frame;
    uint64_t sweep, conditions; // a sweep measures every piece in view once
    uint64_t sweep_began;       // in which frame
    int budget;
    bool unfinished; // the last frame left some out of date
    bool hurried;    // because something has changed
} Cages;

void cages_free(Cages *cages);
void cages_begin_frame(Cages *cages, const View *view);
// Lights the instance of a piece. Fails if it is no piece, or has not had its first turn.
bool cages_light(Cages *cages, const View *view, EntityId id, ModelInstance *instance);
