// sim/appearance.h: which model an entity is seen as.
#pragma once
#include "sim/sim.h"

// The model and the size that one variety of something has.
typedef struct {
    NameId model; // 0 if it is not seen as one
    double scale;
    double warmth; // how much yellower its leaves are than the climate has them; it may be negative
} Appearance;

Appearance appearance_of_variety(const ModelLook *look, uint8_t variety);
// Its own, or for a person the world's.
Appearance appearance_of(const Sim *sim, EntityRef entity);
// Fixes the variety of a new entity. The land's things are turned by theirs, so taking it from the
// yaw makes one look as it did before it was an entity.
void appearance_spawned(Sim *sim, EntityRef entity);
