// client/buildings.h: puts pieces into a scene from near to far, without those that others hide.
#pragma once
#include "render/occlusion.h"
#include "sim/sim.h"

typedef struct {
    ModelInstance instance;
    EntityId id;
    uint32_t next; // the one after it that is as far off, plus one
} HeldPiece;

// All zeros is an empty one.
typedef struct {
    VEC(HeldPiece) pieces;
    Table seen[2]; // entity -> the last frame in which it showed; this frame's and the last's
    uint64_t frame;
    Occlusion occlusion;
} Buildings;

void buildings_free(Buildings *buildings);
// Takes the last model out of a list, until buildings_add.
void buildings_hold_back(Buildings *buildings, ModelList *list, EntityId id);
void buildings_add(Buildings *buildings, Scene *scene);
